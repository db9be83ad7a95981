// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-5c743ff270
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC passes 1 x long double in two V registers, but counts one
// versions: gcc 12-
// rule: AAPCS64 C.1 puts a 16-byte vector in one V register.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (double): expected 11 12 13 14 15 16 17 18, received 09 0a 0b 0c 0d 0e 0f 10
// seen: gcc-12 -O0 writes argument 2 (double): bytes 0..7 lost
// seen: gcc-12 -O0 reads argument 2 (double): bytes 0..7 in v1
typedef __float128 v1qf __attribute__((vector_size(16)));
void f(v1qf, double);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-cd7ae72475
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_arg misses 1 x long double
// versions: gcc 12-
// rule: AAPCS64 C.1 puts a 16-byte vector in one V register, named or not.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (v1ld), field [0]: expected 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18, received 09 0a 0b 0c 0d 0e 0f 10 00 00 00 00 00 00 00 00
// seen: gcc-12 -O0 writes argument 2 (v1ld): bytes 0..7 in v0, bytes 8..15 in v1
// seen: gcc-12 -O0 reads argument 2 (v1ld): bytes 0..15 in v0
typedef long double v1ld __attribute__((vector_size(1 * sizeof(long double))));
void f(long, ..., v1ld);

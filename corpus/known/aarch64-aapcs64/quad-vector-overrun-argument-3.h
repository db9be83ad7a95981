// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-5c743ff270
// kind: self
// parties: gcc-15 -O0; gcc-15 -O2
// sign: gcc:misreads
// culprit: 8
// title: GCC passes 1 x long double in two V registers, but counts one
// versions: gcc 12-
// rule: AAPCS64 C.1 puts a 16-byte vector in one V register.
// seen: gcc-15 -O2 calls gcc-15 -O0: argument 8 (v1ld), field [0]: expected 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48, received 39 3a 3b 3c 3d 3e 3f 40 a5 a5 a5 a5 ad a5 a5 a5
// seen: gcc-15 -O2 writes argument 8 (v1ld): bytes 0..7 in v7, bytes 8..15 lost
// seen: gcc-15 -O0 reads argument 8 (v1ld): bytes 0..7 in v7, bytes 8..15 lost
typedef long double v1ld __attribute__((vector_size(1 * sizeof(long double))));
void f(double, double, double, double, double, double, double, v1ld);

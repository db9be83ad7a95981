// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-86c18aeed0
// kind: divergence
// parties: gcc-12 -O0; gcc-14 -O0
// sign: gcc:lost gcc:lost
// culprit: 8
// title: GCC loses half of 1 x long double in v7, between any two versions
// versions: gcc 12-
// rule: AAPCS64 C.1 puts a 16-byte vector in one V register. GCC takes two, and v8 carries no
// rule: argument.
// seen: gcc-12 -O0 and gcc-14 -O0 place it differently; the values arrived by luck
// seen: gcc-12 -O0 reads argument 8 (v1ld): bytes 0..7 in v7, bytes 8..15 lost
// seen: gcc-14 -O0 reads argument 8 (v1ld): bytes 0..7 in v7, bytes 8..15 lost
typedef long double v1ld __attribute__((vector_size(1 * sizeof(long double))));
void f(double, double, double, double, double, double, double, v1ld);

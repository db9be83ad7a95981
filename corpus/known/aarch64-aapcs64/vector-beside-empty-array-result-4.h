// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-333b990a9a
// kind: divergence
// parties: gcc-15 -O0; clang-22 -O0
// sign: clang:reference gcc:vector
// culprit: 0
// title: vector or complex number beside a zero-length array: GCC in V registers, Clang in GPRs
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no rule for this GNU extension. Both take it for no HFA, but GCC goes by the
// rule: machine mode of the only other member.
// seen: clang-22 -O0 calls gcc-15 -O0: the result (struct s3_0), field .a[0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: clang-22 -O0 reads the result (struct s3_0): by reference in x8
// seen: gcc-15 -O0 reads the result (struct s3_0): bytes 0..15 in v0, bytes 16..31 in v1
struct s1 { _Complex long double m0; long m1[0]; };
struct s1 f(struct s1, long, double);

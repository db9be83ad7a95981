// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-47fb9c47cf
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: float beside a struct of a zero-length array: an HFA for Clang, not for GCC
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no rule for this GNU extension.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s1), field .m0: expected 01 02 03 04 05 06 07 08, received 00 20 c9 04 55 00 00 00
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..7 in x0
// seen: clang-22 -O0 reads the result (struct s1): bytes 0..7 in v0
struct s0 { long m0[0]; };
struct s1 { double m0; struct s0 m1; };
struct s1 f(void);

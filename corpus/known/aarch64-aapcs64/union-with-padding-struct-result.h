// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-ae03ff63e5
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: float beside a struct of only unnamed bits: an HFA for Clang, not for GCC
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no struct without a value. Clang ignores such a member.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (union u1), field .m0: expected 01 02 03 04 05 06 07 08, received 00 20 c9 04 55 00 00 00
// seen: gcc-12 -O0 reads the result (union u1): bytes 0..7 in x0
// seen: clang-22 -O0 reads the result (union u1): bytes 0..7 in v0
struct s0 { long : 3; };
union u1 { double m0; struct s0 m1; };
union u1 f(void);

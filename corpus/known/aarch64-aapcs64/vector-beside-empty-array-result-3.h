// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-333b990a9a
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// culprit: 0
// title: vector or complex number beside a zero-length array: GCC in V registers, Clang in GPRs
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no rule for this GNU extension. Both take it for no HFA, but GCC goes by the
// rule: machine mode of the only other member.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (union u2), field .m0[0]: expected 01 02, received 01 00
// seen: gcc-12 -O0 reads the result (union u2): bytes 0..3 in x0
// seen: clang-22 -O0 reads the result (union u2): byte 0 in x0, byte 1 in x1, byte 2 in x2, byte 3 in x3
struct s1 { int m0[0]; };
union u2 { _Complex _Float16 m0; struct s1 m1; };
union u2 f(void);

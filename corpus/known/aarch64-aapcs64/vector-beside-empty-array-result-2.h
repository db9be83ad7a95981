// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-333b990a9a
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 0
// title: vector or complex number beside a zero-length array: GCC in V registers, Clang in GPRs
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no rule for this GNU extension. Both take it for no HFA, but GCC goes by the
// rule: machine mode of the only other member.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s1), field .m0[1]: expected 09 0a 0b 0c 0d 0e 0f 10, received b6 b6 b6 b6 b7 b6 b6 b6
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..7 in v0, bytes 8..15 in v1
// seen: clang-22 -O0 reads the result (struct s1): bytes 0..7 in x0, bytes 8..15 in x1
struct s1 { _Complex double m0; long m1[0]; };
struct s1 f(void);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-243483ff7d
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: aggregate of __bf16: an HFA for Clang, not for GCC
// versions: gcc 12-, clang 19-
// rule: AAPCS64 counts __bf16 among the floating types of an HFA.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s0), field .m0: expected 01 02, received 00 e0
// seen: gcc-12 -O0 reads the result (struct s0): bytes 0..1 in x0
// seen: clang-22 -O0 reads the result (struct s0): bytes 0..1 in v0
struct s0 { __bf16 m0; };
struct s0 f(void);

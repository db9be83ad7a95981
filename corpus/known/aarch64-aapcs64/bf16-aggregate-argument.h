// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-9e338d69a5
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// other-signs: clang:stack gcc:gpr; clang:vector gcc:stack
// culprit: 1
// title: aggregate of __bf16: an HFA for Clang, not for GCC
// versions: gcc 12-, clang 19-
// rule: AAPCS64 counts __bf16 among the floating types of an HFA.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s0), field .m0: expected 01 02, received a5 a5
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 0..1 in x0
// seen: clang-22 -O0 reads argument 1 (struct s0): bytes 0..1 in v0
struct s0 { __bf16 m0; };
void f(struct s0);

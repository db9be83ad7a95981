// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-6f7c9e13d1
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// other-signs: clang:gpr gcc:stack; clang:reference gcc:reference; clang:stack gcc:stack
// culprit: 2
// title: struct of only unnamed bits: GCC gives it a GPR, Clang none
// versions: gcc 12-, clang 14-
// rule: AAPCS64 C.12 gives a composite of non-zero size a register. Clang takes the struct for
// rule: empty.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 2 (long): expected 01 02 03 04 05 06 07 08, received d0 d0 d0 d0 d0 d0 d0 d0
// seen: gcc-12 -O0 reads argument 2 (long): bytes 0..7 in x1
// seen: clang-22 -O0 reads argument 2 (long): bytes 0..7 in x0
struct s0 { long : 8; };
void f(struct s0, long);

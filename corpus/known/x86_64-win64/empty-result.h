// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-ed8b3d169e
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:crash gcc:crash
// other-signs: clang:gpr gcc:gpr
// title: empty result: Clang passes a hidden pointer, GCC none
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention has no struct without a value.
// seen: gcc-12 -O0 calls clang-22 -O0: the call crashed (Segmentation fault)
struct s0 { long : 56; };
struct s0 f(void);

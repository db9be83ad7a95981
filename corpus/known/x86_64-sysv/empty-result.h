// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-0047acbe99
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:crash gcc:crash
// title: large result of only unnamed bits: Clang passes a hidden pointer, GCC none
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 returns a struct of this size in memory. GCC returns no struct without a
// rule: value, however large.
// seen: gcc-12 -O0 calls clang-22 -O0: the call crashed (Segmentation fault)
struct __attribute__((aligned(32))) s0 { long : 1; };
struct s0 f(void);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-0047acbe99
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:crash gcc:crash
// title: large result of only unnamed bits: Clang passes a hidden pointer, GCC none
// versions: gcc 14-, clang 19-
// rule: psABI 3.2.3 returns a struct of this size in memory. GCC returns no struct without a value,
// rule: however large.
// seen: gcc-16 -O0 calls clang-22 -O0: the call crashed (Segmentation fault)
struct s1 { _BitInt(215) : 198; };
struct s1 f(void);

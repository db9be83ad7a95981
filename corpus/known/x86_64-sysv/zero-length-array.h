// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-4b0c373dc5
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 1
// title: zero-length array after a float: GCC in a GPR, Clang in xmm
// versions: gcc 12-, clang 14-
// rule: The psABI has no rule for this GNU extension. GCC merges the class of the element, and
// rule: Clang ignores it.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s0), field .m0: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 0..3 in rdi
// seen: clang-22 -O0 reads argument 1 (struct s0): bytes 0..3 in xmm0
struct s0 { float m0; int m1[0]; };
void f(struct s0);

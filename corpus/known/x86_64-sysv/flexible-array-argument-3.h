// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-dcfbcbe705
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:vector
// culprit: 1
// title: struct with a flexible array: Clang in memory, GCC as if it had none
// versions: gcc 12-, clang 14-
// rule: The ABI goes by the size and the members of a struct. Clang takes one with a flexible
// rule: array for a type of variable size.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s0), field .m0: expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 0..7 in xmm0
// seen: clang-22 -O0 reads argument 1 (struct s0): bytes 0..7 at sp+0
struct s0 { double m0; long m1[]; };
void f(struct s0);

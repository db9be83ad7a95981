// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-dcfbcbe705
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:stack
// culprit: 8
// title: struct with a flexible array: Clang in memory, GCC as if it had none
// versions: gcc 12-, clang 14-
// rule: The ABI goes by the size and the members of a struct. Clang takes one with a flexible
// rule: array for a type of variable size.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 8 (long): expected 31 32 33 34 35 36 37 38, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 8 (long): bytes 0..7 at sp+0
// seen: clang-22 -O0 reads argument 8 (long): bytes 0..7 at sp+8
struct s0 { long m0[0]; long m1[]; };
void f(long, long, long, long, long, struct s0, long, long);

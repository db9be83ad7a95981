// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-dcfbcbe705
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:stack
// culprit: 2
// title: struct with a flexible array: Clang in memory, GCC as if it had none
// versions: gcc 12-, clang 14-
// rule: The ABI goes by the size and the members of a struct. Clang takes one with a flexible
// rule: array for a type of variable size.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 2 (v8f), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 2 (v8f): bytes 0..31 at sp+0
// seen: clang-22 -O0 reads argument 2 (v8f): bytes 0..31 at sp+32
struct s0 { };
struct s1 { struct s0 m0; long m1[]; };
typedef float v8f __attribute__((vector_size(32)));
void f(struct s1, v8f);

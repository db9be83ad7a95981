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
// seen: gcc-12 -O0 calls clang-22 -O0: argument 2 (struct s2), field .m0[0]: expected 01 02 03 04 05 06 07 08, received 09 0a 0b 0c 0d 0e 0f 10
// seen: gcc-12 -O0 reads argument 2 (struct s2): bytes 0..23 at sp+0
// seen: clang-22 -O0 reads argument 2 (struct s2): bytes 0..23 at sp+8
struct s0 { };
struct s1 { struct s0 m0; long m1[]; };
struct s2 { long m0[2]; long m1; };
void f(struct s1, struct s2);

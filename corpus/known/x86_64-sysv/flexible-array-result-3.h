// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-c13e2f8892
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:reference gcc:x87
// culprit: 0
// title: struct with a flexible array: Clang in memory, GCC as if it had none
// versions: gcc 12-, clang 14-
// rule: The ABI goes by the size and the members of a struct. Clang takes one with a flexible
// rule: array for a type of variable size.
// seen: clang-22 -O0 calls gcc-12 -O0: the result (struct s0), field .m0: expected 01 02 03 04 05 06 07 88 09 0a, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: clang-22 -O0 reads the result (struct s0): by reference in rdi
// seen: gcc-12 -O0 reads the result (struct s0): bytes 0..9 in st0
struct s0 { long double m0; long m1[]; };
struct s0 f(void);

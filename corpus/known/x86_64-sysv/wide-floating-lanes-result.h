// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-556db4cc10
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:x87 gcc:reference
// culprit: 0
// title: vector of __float128 or long double: GCC in memory, Clang lane by lane
// versions: gcc 12-, clang 14-
// rule: The psABI has no such vectors. GCC gives them class MEMORY, and LLVM takes them apart.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v1ld), field [0]: expected 01 02 03 04 05 06 07 88 09 0a, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (v1ld): by reference in rdi
// seen: clang-22 -O0 reads the result (v1ld): bytes 0..9 in st0
typedef long double v1ld __attribute__((vector_size(1 * sizeof(long double))));
v1ld f(void);

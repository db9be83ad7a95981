// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-556db4cc10
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// culprit: 0
// title: vector of __float128 or long double: GCC in memory, Clang lane by lane
// versions: gcc 12-, clang 14-
// rule: The psABI has no such vectors. GCC gives them class MEMORY, and LLVM takes them apart.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v1qf), field [0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (v1qf): by reference in rdi
// seen: clang-22 -O0 reads the result (v1qf): bytes 0..15 in xmm0
typedef __float128 v1qf __attribute__((vector_size(16)));
v1qf f(void);

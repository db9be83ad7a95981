// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-13c0d46501
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// culprit: 0
// title: 1 x double result: GCC by reference, Clang in xmm0
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 gives an __m64 class SSE. Both compilers give 1 x double class MEMORY instead,
// rule: but Clang then returns it in a register.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v1d), field [0]: expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (v1d): by reference in rdi
// seen: clang-22 -O0 reads the result (v1d): bytes 0..7 in xmm0
typedef double v1d __attribute__((vector_size(8)));
v1d f(void);

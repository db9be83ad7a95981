// target: x86_64-win64
// isa: avx
// abifuzz-format: 1
// class: 1-227c8058d4
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// culprit: 0
// title: ymm or zmm result: GCC by reference, Clang in the register
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention names only __m128 as a result in xmm0.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v8f), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (v8f): by reference in rcx
// seen: clang-22 -O0 reads the result (v8f): bytes 0..31 in ymm0
typedef float v8f __attribute__((vector_size(32)));
v8f f(void);

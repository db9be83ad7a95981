// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-b0479095e9
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// culprit: 1
// title: vector of one floating lane: GCC by reference or as an integer, Clang as the lane
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention has no such vectors.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v1f), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (v1f): by reference in rcx
// seen: clang-22 -O0 reads argument 1 (v1f): bytes 0..3 in xmm0
typedef float v1f __attribute__((vector_size(4)));
void f(v1f);

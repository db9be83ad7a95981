// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-b0479095e9
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// other-signs: clang:stack gcc:reference
// culprit: 1
// title: vector of one floating lane: GCC by reference or as an integer, Clang as the lane
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention has no such vectors.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v1d), field [0]: expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (v1d): by reference in rcx
// seen: clang-22 -O0 reads argument 1 (v1d): bytes 0..7 in xmm0
typedef double v1d __attribute__((vector_size(8)));
void f(v1d);

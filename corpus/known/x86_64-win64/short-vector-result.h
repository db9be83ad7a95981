// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-937a599600
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: vector of up to 8 bytes: GCC as an integer, Clang as one of 16
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention passes __m64 as an integer, and returns it in rax. LLVM widens the
// rule: vector first.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v2f), field [0]: expected 01 02 03 04, received 00 00 48 f6
// seen: gcc-12 -O0 reads the result (v2f): bytes 0..7 in rax
// seen: clang-22 -O0 reads the result (v2f): bytes 0..7 in xmm0
typedef float v2f __attribute__((vector_size(8)));
v2f f(void);

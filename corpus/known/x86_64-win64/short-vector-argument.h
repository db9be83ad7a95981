// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-db547609dd
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:reference gcc:gpr
// other-signs: clang:reference gcc:stack
// culprit: 1
// title: vector of up to 8 bytes: GCC as an integer, Clang as one of 16
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention passes __m64 as an integer, and returns it in rax. LLVM widens the
// rule: vector first.
// seen: clang-22 -O0 calls gcc-12 -O0: argument 1 (v2f), field [0]: expected 01 02 03 04, received c0 ef 59 f7
// seen: clang-22 -O0 reads argument 1 (v2f): by reference in rcx
// seen: gcc-12 -O0 reads argument 1 (v2f): bytes 0..7 in rcx
typedef float v2f __attribute__((vector_size(8)));
void f(v2f);

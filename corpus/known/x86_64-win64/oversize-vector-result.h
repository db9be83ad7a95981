// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-195480131f
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// culprit: 0
// title: vector wider than the ISA level: GCC by one reference, Clang in parts
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention passes what does not fit 8 bytes by one reference. LLVM splits the
// rule: vector first.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v8f), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (v8f): by reference in rcx
// seen: clang-22 -O0 reads the result (v8f): bytes 0..15 in xmm0, bytes 16..31 in xmm1
typedef float v8f __attribute__((vector_size(32)));
v8f f(void);

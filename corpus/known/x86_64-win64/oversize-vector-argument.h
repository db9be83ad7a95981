// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-6045799495
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:reference gcc:reference
// culprit: 1
// title: vector wider than the ISA level: GCC by one reference, Clang in parts
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention passes what does not fit 8 bytes by one reference. LLVM splits the
// rule: vector first.
// seen: clang-22 -O0 calls gcc-12 -O0: argument 1 (v8f), field [4]: expected 11 12 13 14, received a5 a5 a5 a5
// seen: clang-22 -O0 reads argument 1 (v8f): bytes 0..15 by reference in rcx, bytes 16..31 by reference in rdx
// seen: gcc-12 -O0 reads argument 1 (v8f): by reference in rcx
typedef float v8f __attribute__((vector_size(32)));
void f(v8f);

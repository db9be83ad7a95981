// target: x86_64-win64
// isa: avx
// abifuzz-format: 1
// class: 1-ce0f0ea6b3
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:reference gcc:reference
// culprit: 1
// title: vector of __float128 or long double: GCC by one reference, Clang lane by lane
// versions: gcc 12-, clang 22-
// rule: Microsoft's convention passes what does not fit 8 bytes by one reference. LLVM takes the
// rule: vector apart first.
// seen: clang-22 -O0 calls gcc-12 -O0: argument 1 (v2qf), field [1]: expected 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20, received a5 a5 a5 a5 a5 a5 a5 a5 f8 ff d2 f5 ff 7f 00 00
// seen: clang-22 -O0 reads argument 1 (v2qf): bytes 0..15 by reference in rcx, bytes 16..31 by reference in rdx
// seen: gcc-12 -O0 reads argument 1 (v2qf): by reference in rcx
typedef __float128 v2qf __attribute__((vector_size(32)));
void f(v2qf);

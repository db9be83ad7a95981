// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-28ac801ccd
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:reference
// other-signs: clang:stack gcc:reference
// culprit: 1
// title: vector of __int128: Clang in GPRs, 8 bytes at a time
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention passes 16 bytes by reference, and returns a vector of them in xmm0.
// rule: LLVM takes the vector for integers.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v1q), field [0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received c0 ef 59 f7 ff 7f 00 00 b8 11 56 55 55 55 00 00
// seen: gcc-12 -O0 reads argument 1 (v1q): by reference in rcx
// seen: clang-22 -O0 reads argument 1 (v1q): bytes 0..7 in rcx, bytes 8..15 in rdx
typedef __int128 v1q __attribute__((vector_size(16)));
void f(v1q);

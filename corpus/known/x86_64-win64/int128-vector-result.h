// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-1187daa231
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 0
// title: vector of __int128: Clang in GPRs, 8 bytes at a time
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention passes 16 bytes by reference, and returns a vector of them in xmm0.
// rule: LLVM takes the vector for integers.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v1q), field [0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received b6 b6 b6 b6 b6 b6 b6 b6 b6 b6 b6 b6 b6 b6 b6 b6
// seen: gcc-12 -O0 reads the result (v1q): bytes 0..15 in xmm0
// seen: clang-22 -O0 reads the result (v1q): bytes 0..7 in rax, bytes 8..15 in rdx
typedef __int128 v1q __attribute__((vector_size(16)));
v1q f(void);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-d5e3bb7df9
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 0
// title: 1 x __int128 in a result: GCC in v0, Clang in x0 and x1
// versions: gcc 12-, clang 14-
// rule: AAPCS64 C.1 and C.2 put a 16-byte vector, and each member of an HVA, in a V register. LLVM
// rule: takes 1 x __int128 for an integer.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v1q), field [0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received 09 0a 0b 0c 0d 0e 0f 10 00 00 00 00 00 00 00 00
// seen: gcc-12 -O0 reads the result (v1q): bytes 0..15 in v0
// seen: clang-22 -O0 reads the result (v1q): bytes 0..7 in x0, bytes 8..15 in x1
typedef __int128 v1q __attribute__((vector_size(16)));
v1q f(void);

// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-f93344045e
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:reference gcc:vector
// culprit: 0
// title: _BitInt result of 65 to 128 bits: GCC in xmm0, Clang by reference
// versions: gcc 14-, clang 14-
// rule: Microsoft's convention has no _BitInt. GCC returns it as it does __int128.
// seen: clang-22 -O0 calls gcc-16 -O0: the result (a _BitInt): expected 01 02 03 04 05 06 07 08 01, received a5 a5 a5 a5 a5 a5 a5 a5 01
// seen: clang-22 -O0 reads the result (a _BitInt): by reference in rcx
// seen: gcc-16 -O0 reads the result (a _BitInt): bytes 0..8 in xmm0
_BitInt(65) f(void);

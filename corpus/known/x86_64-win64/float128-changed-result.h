// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-72b802b6b0
// kind: divergence
// parties: clang-23 -O0; clang-22 -O0
// sign: clang:reference clang:vector
// culprit: 0
// title: __float128 result: in xmm0 until Clang 22, by reference from Clang 23
// versions: clang 14-
// rule: Microsoft's convention has no __float128.
// seen: clang-23 -O0 calls clang-22 -O0: the result (__float128): expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: clang-23 -O0 reads the result (__float128): by reference in rcx
// seen: clang-22 -O0 reads the result (__float128): bytes 0..15 in xmm0
__float128 f(void);

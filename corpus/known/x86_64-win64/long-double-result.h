// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-76855955c9
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:x87 gcc:reference
// culprit: 0
// title: long double result: GCC by reference, Clang in st0
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention returns what does not fit 8 bytes by reference, and uses no x87
// rule: register.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (long double): expected 01 02 03 04 05 06 07 88 09 0a, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (long double): by reference in rcx
// seen: clang-22 -O0 reads the result (long double): bytes 0..9 in st0
long double f(void);

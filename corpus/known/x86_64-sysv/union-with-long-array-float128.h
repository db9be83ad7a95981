// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-1517e1d462
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:stack
// culprit: 1
// title: union of __float128 and a longer array: Clang in ymm or zmm
// versions: gcc 12-, clang 19-
// rule: psABI 3.2.3 merges every eightbyte of every member, which makes this union MEMORY. Clang
// rule: gives an array of more than 16 bytes no class.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (union u0), field .m0: expected 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (union u0): bytes 0..23 at sp+0
// seen: clang-22 -O0 reads argument 1 (union u0): bytes 0..23 in ymm0
union u0 { __float128 m0; long m1[3]; };
void f(union u0);

// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-6ae45a9dfd
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// culprit: 0
// title: union of __float128 and a longer array: Clang in ymm or zmm
// versions: gcc 12-, clang 19-
// rule: psABI 3.2.3 merges every eightbyte of every member, which makes this union MEMORY. Clang
// rule: gives an array of more than 16 bytes no class.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (union u0), field .m0[0]: expected 19 1a 1b 1c 1d 1e 1f 20, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (union u0): by reference in rdi
// seen: clang-22 -O0 reads the result (union u0): bytes 0..23 in ymm0
union u0 { long m0[3]; __float128 m1; };
union u0 f(void);

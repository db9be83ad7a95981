// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-e222acf5be
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:stack
// culprit: 1
// title: union of a vector and a longer array, as argument: Clang in ymm or zmm
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges every eightbyte of every member, which makes this union MEMORY. Clang
// rule: gives an array of more than 16 bytes no class.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (union u1), field .m0[0]: expected 11 12 13 14, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (union u1): bytes 0..31 at sp+0
// seen: clang-22 -O0 reads argument 1 (union u1): bytes 0..31 in ymm0
typedef float v4f __attribute__((vector_size(16)));
union u1 { v4f m0; v4f m1[2]; };
void f(union u1);

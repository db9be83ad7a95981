// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-a44634a839
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: vector result below 8 bytes: GCC in x0, Clang in v0
// versions: gcc 12-, clang 14-
// rule: AAPCS64 defines short vectors of 8 and 16 bytes only.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v1i), field [0]: expected 01 02 03 04, received 00 50 53 04
// seen: gcc-12 -O0 reads the result (v1i): bytes 0..3 in x0
// seen: clang-22 -O0 reads the result (v1i): bytes 0..3 in v0
typedef int v1i __attribute__((vector_size(4)));
v1i f(void);

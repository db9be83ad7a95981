// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-8c62ab02c7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:stack
// culprit: 1
// title: floating vector below 8 bytes: GCC on the stack, Clang in a GPR
// versions: gcc 12-, clang 19-
// rule: AAPCS64 defines short vectors of 8 and 16 bytes only.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v2bf), field [0]: expected 01 02, received b8 97
// seen: gcc-12 -O0 reads argument 1 (v2bf): bytes 0..3 at sp+0
// seen: clang-22 -O0 reads argument 1 (v2bf): bytes 0..3 in x0
typedef __bf16 v2bf __attribute__((vector_size(4)));
void f(v2bf);

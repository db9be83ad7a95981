// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-dec64c108f
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:stack
// culprit: 1
// title: 1 x float argument: GCC on the stack, Clang in a GPR
// versions: gcc 12-, clang 14-
// rule: AAPCS64 defines short vectors of 8 and 16 bytes only.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v1f), field [0]: expected 01 02 03 04, received 68 6c 00 00
// seen: gcc-12 -O0 reads argument 1 (v1f): bytes 0..3 at sp+0
// seen: clang-22 -O0 reads argument 1 (v1f): bytes 0..3 in x0
typedef float v1f __attribute__((vector_size(4)));
void f(v1f);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-d64a942806
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:stack
// culprit: 1
// title: 1 x float argument: GCC on the stack, Clang in a GPR
// versions: gcc 12, clang 22
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v1f), field [0]: expected 01 02 03 04, received 78 1a 56 55
// seen: gcc-12 -O0 reads argument 1 (v1f): bytes 0..3 at sp+0
// seen: clang-22 -O0 reads argument 1 (v1f): bytes 0..3 in rdi
typedef float v1f __attribute__((vector_size(4)));
void f(v1f);

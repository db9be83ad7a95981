// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-6bc7efff29
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:stack gcc:stack
// culprit: 2
// title: argument of only unnamed bits in memory: Clang gives it a stack slot, GCC none
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 passes a struct of this size in memory. GCC gives no stack to a struct without
// rule: a value.
// seen: gcc-16 -O0 calls clang-22 -O0: argument 2 (v8f), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-16 -O0 reads argument 2 (v8f): bytes 0..31 at sp+0
// seen: clang-22 -O0 reads argument 2 (v8f): bytes 0..31 at sp+32
struct __attribute__((aligned(32))) s0 { long : 6; };
typedef float v8f __attribute__((vector_size(32)));
void f(struct s0, v8f);

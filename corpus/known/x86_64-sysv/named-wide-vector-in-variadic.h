// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-06bdb3616b
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:vector
// culprit: 1
// title: named ymm or zmm in a variadic function: Clang on the stack
// versions: gcc 12-, clang 14-
// rule: psABI 3.5.7 sends only unnamed __m256 and __m512 arguments to the stack.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v8f), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (v8f): bytes 0..31 in ymm0
// seen: clang-22 -O0 reads argument 1 (v8f): bytes 0..31 at sp+0
typedef float v8f __attribute__((vector_size(32)));
void f(v8f, ...);

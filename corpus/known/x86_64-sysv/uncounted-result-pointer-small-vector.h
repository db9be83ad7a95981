// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-73748eb218
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:stack
// culprit: 14
// title: after a vector result by reference, Clang puts an 8-byte vector in r9
// versions: gcc 12-, clang 22-
// rule: psABI 3.2.3 passes the address of a result in rdi, and puts an argument on the stack whole
// rule: if its registers do not suffice. For a bare vector result, Clang does not count that
// rule: register.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 14 (v2f), field [0]: expected f1 f2 f3 f4, received 89 8a 8b 8c
// seen: gcc-12 -O0 reads argument 14 (v2f): bytes 0..7 at sp+16
// seen: clang-22 -O0 reads argument 14 (v2f): bytes 0..7 in r9
typedef float v32f __attribute__((vector_size(128)));
typedef float v2f __attribute__((vector_size(8)));
v32f f(long, long, long, long, double, double, double, double, double, double, double, double, __int128, v2f);

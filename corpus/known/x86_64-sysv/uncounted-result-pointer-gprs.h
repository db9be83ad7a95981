// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-69c1ebc995
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:stack
// culprit: 5
// title: after a vector result by reference, Clang splits a struct between r9 and the stack
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 passes the address of a result in rdi, and puts an argument on the stack whole
// rule: if its registers do not suffice. For a bare vector result, Clang does not count that
// rule: register.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 5 (struct s1), field .m0: expected a1 a2 a3 a4 a5 a6 a7 a8, received b8 11 56 55 55 55 00 00
// seen: gcc-12 -O0 reads argument 5 (struct s1): bytes 0..15 at sp+0
// seen: clang-22 -O0 reads argument 5 (struct s1): bytes 0..7 in r9, bytes 8..15 at sp+0
typedef float v32f __attribute__((vector_size(128)));
struct s1 { long m0; long m1; };
v32f f(long, long, long, long, struct s1);

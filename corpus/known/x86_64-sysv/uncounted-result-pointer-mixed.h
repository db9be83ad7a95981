// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-dc238e56e3
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:stack
// culprit: 6
// title: after a vector result by reference, Clang splits a struct between the stack and xmm
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 passes the address of a result in rdi, and puts an argument on the stack whole
// rule: if its registers do not suffice. For a bare vector result, Clang does not count that
// rule: register.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 6 (struct s1), field .m1: expected b1 b2 b3 b4 b5 b6 b7 b8, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 6 (struct s1): bytes 0..15 at sp+0
// seen: clang-22 -O0 reads argument 6 (struct s1): bytes 0..7 at sp+0, bytes 8..15 in xmm0
typedef float v32f __attribute__((vector_size(128)));
struct s1 { long m0; double m1; };
v32f f(long, long, long, long, long, struct s1);

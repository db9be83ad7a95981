// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-d0be7923f8
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 3
// title: Clang's va_arg miscounts a struct of no size with a flexible array
// versions: clang 19-
// rule: No ABI document has such a struct. Clang's caller and its va_arg give it different room.
// seen: clang-22 -O0 calls clang-22 -O0: argument 3 (long): expected 68 82 e0 bd 7a 2f c4 96, received a5 a5 a5 a5 a5 a5 a5 a5
struct s0 { };
struct __attribute__((aligned(32))) s1 { struct s0 m0; long m1[]; };
void f(long, ..., struct s1, long);

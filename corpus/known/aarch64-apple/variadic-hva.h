// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-d410bbae73
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 10
// title: Clang's va_arg misses an HVA at an odd slot
// versions: clang 19-
// rule: Apple aligns a variadic argument for its type, as va_arg expects. The caller aligns an HVA
// rule: to 8 bytes.
// seen: clang-22 -O0 calls clang-22 -O0: argument 10 (struct s1), field .m0[0][0]: expected 49 4a 4b 4c, received 51 52 53 54
// seen: clang-22 -O0 writes argument 10 (struct s1): bytes 0..15 in v1, bytes 16..31 in v0
// seen: clang-22 -O0 reads argument 10 (struct s1): bytes 0..31 at sp+16
typedef float v4f __attribute__((vector_size(16)));
struct s1 { v4f m0[2]; };
void f(long, long, long, long, long, long, long, long, long, ..., struct s1);

// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-0f951f319e
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 3
// title: Clang's va_arg goes by an alignment attribute that its caller ignores
// versions: clang 19-
// rule: Apple passes variadic arguments in slots of 8 bytes, or of 16 if the type needs it.
// seen: clang-22 -O0 calls clang-22 -O0: argument 3 (t1), field [0]: expected 11 12 13 14, received a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 3 (t1): bytes 0..3 at sp+8
// seen: clang-22 -O0 reads argument 3 (t1): bytes 0..3 at sp+16
typedef int v1i __attribute__((vector_size(4)));
typedef v1i t1 __attribute__((aligned(16)));
void f(long, ..., long, t1);

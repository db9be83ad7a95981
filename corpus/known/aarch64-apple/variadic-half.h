// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-d0420732d5
// kind: self
// parties: clang-22 -O0; clang-22 -O2
// sign: clang:misreads
// culprit: 2
// title: Clang's va_arg misses a _Float16 or __bf16
// versions: clang 19-
// rule: C does not promote these types. Clang converts the value to a double on one side of the
// rule: call only.
// seen: clang-22 -O0 calls clang-22 -O2: argument 2 (_Float16): expected 09 0a, received 00 80
// seen: clang-22 -O0 writes argument 2 (_Float16): bytes 0..1 at sp+0
// seen: clang-22 -O2 reads argument 2 (_Float16): bytes 0..1 lost
void f(long, ..., _Float16);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-cfcae20c82
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 2
// title: Clang's va_arg misses a vector that LLVM takes apart
// versions: clang 14-
// rule: The psABI has no vectors of such lanes. Clang's caller leaves one to LLVM, and its va_arg
// rule: goes by Clang's own classes.
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (v1ld), field [0]: expected 09 0a 0b 0c 0d 0e 0f 90 11 12, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 2 (v1ld): bytes 0..9 at sp+0
// seen: clang-22 -O0 reads argument 2 (v1ld): bytes 0..9 in xmm0
typedef long double v1ld __attribute__((vector_size(1 * sizeof(long double))));
void f(long, ..., v1ld);

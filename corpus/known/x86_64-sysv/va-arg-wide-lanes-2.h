// target: x86_64-sysv
// isa: avx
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
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (v2ld), field [0]: expected 09 0a 0b 0c 0d 0e 0f 90 11 12, received 13 14 15 16 17 18 19 9a 1b 1c
// seen: clang-22 -O0 writes argument 2 (v2ld): bytes 0..9 at sp+0, bytes 10..19 at sp+16
// seen: clang-22 -O0 reads argument 2 (v2ld): bytes 0..19 at sp+0
typedef long double v2ld __attribute__((vector_size(2 * sizeof(long double))));
void f(long, ..., v2ld);

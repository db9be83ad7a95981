// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-cfcae20c82
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 2
// title: Clang's va_arg misses a vector that LLVM takes apart
// versions: clang 19-
// rule: The psABI has no vectors of such lanes. Clang's caller leaves one to LLVM, and its va_arg
// rule: goes by Clang's own classes.
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (v1b256), field [0]: expected 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18, received 00 00 d6 f5 ff 7f 00 00 48 0d 56 55 55 55 00 00
// seen: clang-22 -O0 writes argument 2 (v1b256): bytes 0..7 in rsi, bytes 8..15 in rdx, bytes 16..23 in rcx, bytes 24..31 in r8
// seen: clang-22 -O0 reads argument 2 (v1b256): bytes 0..31 at sp+0
typedef _BitInt(256) v1b256 __attribute__((vector_size(32)));
void f(long, ..., v1b256);

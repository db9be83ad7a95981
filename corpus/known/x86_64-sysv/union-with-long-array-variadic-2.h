// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-0a71f3553f
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 2
// title: union of a vector and a longer array: Clang's va_arg misses it
// versions: clang 14-
// rule: psABI 3.2.3 merges every eightbyte of every member, which makes this union MEMORY. Clang
// rule: gives an array of more than 16 bytes no class. Its caller uses the stack, and its va_arg
// rule: the saved registers.
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (union u1), field .m0[0]: expected 19 1a 1b 1c, received a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 2 (union u1): bytes 0..15 in xmm0, bytes 16..31 at sp+16
// seen: clang-22 -O0 reads argument 2 (union u1): bytes 0..15 in xmm0, bytes 16..31 in xmm1
typedef float v4f __attribute__((vector_size(16)));
union u1 { v4f m0; v4f m1[2]; };
void f(long, ..., union u1);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-77c59b9223
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_arg misses 1 x float
// versions: gcc 12-
// rule: AAPCS64 defines short vectors of 8 and 16 bytes only. GCC's caller uses the stack, and its
// rule: va_arg the saved GPRs.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (v1f), field [0]: expected 09 0a 0b 0c, received 68 6c 00 00
// seen: gcc-12 -O0 writes argument 2 (v1f): bytes 0..3 at sp+0
// seen: gcc-12 -O0 reads argument 2 (v1f): bytes 0..3 in x1
typedef float v1f __attribute__((vector_size(4)));
void f(long, ..., v1f);

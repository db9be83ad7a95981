// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-1f8716f092
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_arg misses a floating vector below 8 bytes
// versions: gcc 12-
// rule: AAPCS64 defines short vectors of 8 and 16 bytes only. GCC's caller uses the stack, and its
// rule: va_arg the saved GPRs.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (v2h), field [0]: expected 09 0a, received f8 97
// seen: gcc-12 -O0 writes argument 2 (v2h): bytes 0..3 at sp+0
// seen: gcc-12 -O0 reads argument 2 (v2h): bytes 0..3 in x1
typedef _Float16 v2h __attribute__((vector_size(4)));
void f(long, ..., v2h);

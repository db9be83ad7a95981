// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-4d6bd3656f
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 9
// title: Clang's va_arg misses an 8-byte vector after a named ymm or zmm
// versions: clang 14-
// rule: psABI 3.5.7 has va_arg go by the registers that were used. Clang's caller counts a
// rule: register for the named vector, which it puts on the stack.
// seen: clang-22 -O0 calls clang-22 -O0: argument 9 (v2f), field [0]: expected 59 5a 5b 5c, received 01 02 03 04
// seen: clang-22 -O0 writes argument 9 (v2f): byte 0 at sp+32, bytes 1..7 in rax+1
// seen: clang-22 -O0 reads argument 9 (v2f): bytes 0..7 in xmm7
typedef float v8f __attribute__((vector_size(32)));
typedef float v2f __attribute__((vector_size(8)));
void f(v8f, double, double, double, double, double, double, double, ..., v2f);

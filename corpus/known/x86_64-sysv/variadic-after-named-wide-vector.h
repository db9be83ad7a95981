// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-0e4a4661a2
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 9
// title: Clang's va_arg misses a struct after a named ymm or zmm
// versions: clang 14-
// rule: psABI 3.5.7 has va_arg go by the registers that were used. Clang's caller counts a
// rule: register for the named vector, which it puts on the stack.
// seen: clang-22 -O0 calls clang-22 -O0: argument 9 (struct s1), field .m0: expected 59 5a 5b 5c 5d 5e 5f 60, received 01 02 03 04 05 06 07 08
// seen: clang-22 -O0 writes argument 9 (struct s1): byte 0 at sp+32, bytes 1..7 in rax+1
// seen: clang-22 -O0 reads argument 9 (struct s1): bytes 0..7 in xmm7
typedef float v8f __attribute__((vector_size(32)));
struct s1 { double m0; };
void f(v8f, double, double, double, double, double, double, double, ..., struct s1);

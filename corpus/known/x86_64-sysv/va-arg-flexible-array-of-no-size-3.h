// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-041166bd81
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 3
// title: Clang's va_arg miscounts a struct of no size with a flexible array
// versions: clang 14-
// rule: No ABI document has such a struct. Clang's caller and its va_arg give it different room.
// seen: clang-22 -O0 calls clang-22 -O0: argument 3 (long double): expected 09 0a 0b 0c 0d 0e 0f 90 11 12, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 3 (long double): bytes 0..9 at sp+16
// seen: clang-22 -O0 reads argument 3 (long double): bytes 0..9 at sp+0
struct s0 { long m0[0]; long m1[]; };
void f(long, ..., struct s0, long double);

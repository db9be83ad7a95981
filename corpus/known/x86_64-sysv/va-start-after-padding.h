// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-cb7c41be31
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 8
// title: GCC's va_start miscounts after a struct of unnamed bits on the stack
// versions: gcc 12-
// rule: The psABI has no struct without a value. GCC's caller gives it no stack, and its va_start
// rule: does.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 8 (long): expected 31 32 33 34 35 36 37 38, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 writes argument 8 (long): bytes 0..7 at sp+0
// seen: gcc-12 -O0 reads argument 8 (long): bytes 0..7 at sp+8
struct s0 { long : 8; };
void f(long, long, long, long, long, long, struct s0, ..., long);

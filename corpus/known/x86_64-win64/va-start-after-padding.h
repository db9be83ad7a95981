// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-2d33599e06
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_start miscounts after a struct of unnamed bits
// versions: gcc 12-
// rule: Microsoft's convention gives every argument one position. GCC's caller does, and its
// rule: va_start does not.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (long): expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 writes argument 2 (long): bytes 0..7 in rdx
// seen: gcc-12 -O0 reads argument 2 (long): bytes 0..7 at sp+0
struct s0 { long : 4; };
void f(struct s0, ..., long);

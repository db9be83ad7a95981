// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-f0f167a82a
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_arg reads in place what goes by reference
// versions: gcc 12-
// rule: Microsoft's convention passes any type that is not of 1, 2, 4 or 8 bytes by reference.
// rule: GCC's caller does so, but its va_arg goes by System V's rule.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (struct s0), field .m0: expected 09 0a 0b 0c 0d 0e 0f 10, received b0 ff 59 f7 ff 7f 00 00
// seen: gcc-12 -O0 writes argument 2 (struct s0): bytes 0..15 lost
// seen: gcc-12 -O0 reads argument 2 (struct s0): bytes 0..7 in rdx, bytes 8..15 in r8
struct s0 { long m0; long m1; };
void f(long, ..., struct s0);

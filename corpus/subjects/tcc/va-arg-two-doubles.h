// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-bcc784b1fe
// kind: self
// parties: tcc -O0
// sign: tcc:misreads
// culprit: 2
// title: tcc: va_arg misreads a struct of two doubles
// versions: tcc 0.9.27
// seen: tcc -O0 calls tcc -O0: argument 2 (struct s0), field .m1: expected 11 12 13 14 15 16 17 18, received 00 00 00 00 00 00 00 00
// seen: tcc -O0 writes argument 2 (struct s0): bytes 0..7 in xmm0, bytes 8..15 in xmm1
// seen: tcc -O0 reads argument 2 (struct s0): bytes 0..7 in xmm0, bytes 8..15 lost
struct s0 { double m0; double m1; };
void f(long, ..., struct s0);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-69e2e88999
// kind: self
// parties: tcc -O0
// sign: tcc:misreads
// culprit: 9
// title: tcc: va_arg miscounts an aligned struct of no size
// versions: tcc 0.9.27
// seen: tcc -O0 calls tcc -O0: argument 9 (long): expected 39 3a 3b 3c 3d 3e 3f 40, received 80 5f 59 f7 ff 7f 00 00
// seen: tcc -O0 writes argument 9 (long): bytes 0..7 at sp+16
// seen: tcc -O0 reads argument 9 (long): bytes 0..7 at sp+8
struct s0 { long double m0[0]; };
void f(long, long, long, long, long, long, long, ..., struct s0, long);

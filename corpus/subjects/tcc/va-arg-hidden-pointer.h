// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-171b85bd87
// kind: self
// parties: tcc -O0
// sign: tcc:misreads
// culprit: 2
// title: tcc: va_start does not count the hidden result pointer
// versions: tcc 0.9.27
// seen: tcc -O0 calls tcc -O0: argument 2 (long): expected 21 22 23 24 25 26 27 28, received 19 1a 1b 1c 1d 1e 1f 20
// seen: tcc -O0 writes argument 2 (long): bytes 0..7 in rdx
// seen: tcc -O0 reads argument 2 (long): bytes 0..7 in rsi
struct s0 { long m0; long m1; long m2; };
struct s0 f(long, ..., long);

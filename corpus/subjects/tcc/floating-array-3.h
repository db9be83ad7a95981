// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-e3982ce54d
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:vector tcc:stack
// culprit: 6
// title: tcc: an array of floating values is classed INTEGER
// versions: gcc 12, tcc 0.9.27
// seen: gcc-12 -O0 calls tcc -O0: argument 6 (struct s0), field .m0[0]: expected 29 2a 2b 2c, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 6 (struct s0): bytes 0..7 in xmm0, bytes 8..11 in xmm1
// seen: tcc -O0 reads argument 6 (struct s0): bytes 0..11 at sp+0
struct s0 { float m0[3]; };
void f(long, long, long, long, long, struct s0);

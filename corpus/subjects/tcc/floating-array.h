// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-f448524fca
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:vector tcc:gpr
// culprit: 1
// title: tcc: an array of floating values is classed INTEGER
// versions: gcc 12, tcc 0.9.27
// seen: gcc-12 -O0 calls tcc -O0: argument 1 (struct s0), field .m0[0]: expected 01 02 03 04 05 06 07 08, received b8 11 56 55 55 55 00 00
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 0..7 in xmm0
// seen: tcc -O0 reads argument 1 (struct s0): bytes 0..7 in rdi
struct s0 { double m0[1]; };
void f(struct s0);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-028c76abb1
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:vector tcc:gpr
// culprit: 0
// title: tcc: a struct of an integer and a double goes in two GPRs
// versions: gcc 12, tcc 0.9.27
// seen: gcc-12 -O0 calls tcc -O0: the result (struct s0), field .m0: expected 01 02 03 04 05 06 07 08, received b6 b6 b6 b6 b6 b6 b6 b6
// seen: gcc-12 -O0 reads the result (struct s0): bytes 0..7 in xmm0, bytes 8..15 in rax
// seen: tcc -O0 reads the result (struct s0): bytes 0..7 in rax, bytes 8..15 in rdx
struct s0 { double m0; long m1; };
struct s0 f(void);

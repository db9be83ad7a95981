// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-cda5e6ae32
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:vector tcc:gpr
// culprit: 1
// title: tcc: a struct of an integer and a double goes in two GPRs
// versions: gcc 12, tcc 0.9.27
// seen: gcc-12 -O0 calls tcc -O0: argument 1 (struct s0), field .m0: expected 01 02 03 04 05 06 07 08, received 09 0a 0b 0c 0d 0e 0f 10
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 0..7 in xmm0, bytes 8..15 in rdi
// seen: tcc -O0 reads argument 1 (struct s0): bytes 0..7 in rdi, bytes 8..15 in rsi
struct s0 { double m0; long m1; };
void f(struct s0);

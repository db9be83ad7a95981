// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-41cadb0181
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:gpr tcc:gpr
// culprit: 2
// title: tcc: an eightbyte of padding takes a register
// versions: tcc 0.9.27, gcc 12
// seen: tcc -O0 calls gcc-12 -O0: argument 2 (long): expected 09 0a 0b 0c 0d 0e 0f 10, received d0 d0 d0 d0 d0 d0 d0 d0
// seen: tcc -O0 reads argument 2 (long): bytes 0..7 in rdx
// seen: gcc-12 -O0 reads argument 2 (long): bytes 0..7 in rsi
struct s0 { long m0 __attribute__((aligned(16))); };
void f(struct s0, long);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-d101453de6
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:stack tcc:gpr
// culprit: 1
// title: tcc: a struct with an unaligned member is passed in registers
// versions: gcc 12, tcc 0.9.27
// seen: gcc-12 -O0 calls tcc -O0: argument 1 (struct s0), field .m0: expected 01, received b8
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 0..8 at sp+0
// seen: tcc -O0 reads argument 1 (struct s0): bytes 0..7 in rdi, byte 8 in rsi
struct s0 { long m0 : 8; long m1 __attribute__((packed)); };
void f(struct s0);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-627ad1172a
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:reference tcc:gpr
// culprit: 0
// title: tcc: a struct with an unaligned member is returned in registers
// versions: gcc 12, tcc 0.9.27
// seen: gcc-12 -O0 calls tcc -O0: the result (struct s0), field .m0: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (struct s0): by reference in rdi
// seen: tcc -O0 reads the result (struct s0): bytes 0..7 in rax, bytes 8..11 in rdx
struct __attribute__((packed)) s0 { int m0; long m1; };
struct s0 f(void);

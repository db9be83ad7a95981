// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-f495802627
// kind: divergence
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:reference tcc:gpr
// culprit: 0
// title: tcc: a union of a long double and an integer is returned in GPRs
// versions: gcc 12, tcc 0.9.27
// seen: gcc-12 -O0 calls tcc -O0: the result (union u0), field .m0: expected 09 0a 0b 0c 0d 0e 0f 90, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (union u0): by reference in rdi
// seen: tcc -O0 reads the result (union u0): bytes 0..7 in rax, bytes 8..9 in rdx
union u0 { long m0; long double m1; };
union u0 f(void);

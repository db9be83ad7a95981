// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-213afa09a3
// kind: convention
// parties: tcc -O0
// sign: tcc:x87-balance tcc:x87-balance
// title: tcc: a struct around a long double is not returned in st0
// versions: tcc 0.9.27
// seen: tcc -O0 calls tcc -O0: the x87 stack was left unbalanced
struct s0 { long double m0; };
struct s0 f(void);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-c19885e5c6
// kind: convention
// parties: tcc -O0
// sign: tcc:x87-balance tcc:x87-balance
// title: tcc: passing a long double leaves the x87 stack unbalanced
// versions: tcc 0.9.27
// seen: tcc -O0 calls tcc -O0: the x87 stack was left unbalanced
void f(long double);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-84fedc7847
// kind: convention
// parties: tcc -O0
// sign: tcc:out-of-bounds tcc:out-of-bounds
// title: tcc: a caller reads past the end of a struct
// versions: tcc 0.9.27
// seen: tcc -O0 calls tcc -O0: a byte next to an argument or the result was touched
struct s0 { int m0[3]; };
void f(struct s0);

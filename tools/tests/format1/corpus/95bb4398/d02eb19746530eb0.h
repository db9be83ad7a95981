// target: x86_64-sysv
// isa: sse2
struct s0 { double m0[2]; };
void f(struct s0, double, double);

// target: x86_64-sysv
// isa: sse2
struct s0 { long m0; };
void f(long, long, long, struct s0, ..., long);

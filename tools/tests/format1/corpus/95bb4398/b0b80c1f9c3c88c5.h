// target: x86_64-sysv
// isa: sse2
struct s0 { long m0; long m1; };
void f(long, struct s0, long, ...);

// target: x86_64-sysv
// isa: sse2
struct s0 { };
void f(struct s0, long, ..., long);

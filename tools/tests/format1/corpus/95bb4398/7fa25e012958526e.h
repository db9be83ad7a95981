// target: x86_64-sysv
// isa: sse2
struct s0 { long m0; };
union u1 { };
struct s0 f(long, union u1);

// target: x86_64-sysv
// isa: sse2
struct s0 { };
union u1 { struct s0 m0[0]; };
union u1 f(void);

// target: x86_64-sysv
// isa: sse2
struct s0 { };
struct s1 { struct s0 m0[0]; };
struct s1 f(void);

// target: x86_64-sysv
// isa: sse2
struct s0 { char m0; };
struct s0 f(void);

// target: x86_64-sysv
// isa: sse2
struct s0 { float m0; float m1; };
struct s0 f(void);

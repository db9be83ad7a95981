// target: x86_64-sysv
// isa: sse2
struct s0 { unsigned short m0; char m1; };
struct s0 f(void);

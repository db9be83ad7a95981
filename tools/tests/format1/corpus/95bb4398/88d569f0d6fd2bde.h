// target: x86_64-sysv
// isa: sse2
union u0 { };
struct s1 { union u0 m0; };
struct s1 f(void);

// target: x86_64-sysv
// isa: sse2
struct s0 { __int128 : 107; long m1 : 2; };
union u1 { struct s0 m0; long double m1; long double m2; };
union u1 f(void);

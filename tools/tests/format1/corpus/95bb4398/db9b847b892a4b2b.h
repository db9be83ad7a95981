// target: x86_64-sysv
// isa: sse2
union u0 { float m0[4]; };
union u0 f(void);

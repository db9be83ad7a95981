// target: x86_64-sysv
// isa: sse2
struct s0 { float m0; __int128 m1; };
struct s0 f(void);

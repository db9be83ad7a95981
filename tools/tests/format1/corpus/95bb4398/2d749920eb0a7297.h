// target: x86_64-sysv
// isa: sse2
typedef __int128 t0 __attribute__((aligned(2)));
t0 f(void);

// target: x86_64-sysv
// isa: sse2
__int128 f(void);

// target: x86_64-sysv
// isa: sse2
long f(void);

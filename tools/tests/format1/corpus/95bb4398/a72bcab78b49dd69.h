// target: x86_64-sysv
// isa: sse2
unsigned long f(void);

// target: x86_64-sysv
// isa: sse2
unsigned short f(void);

// target: x86_64-sysv
// isa: sse2
float f(void);

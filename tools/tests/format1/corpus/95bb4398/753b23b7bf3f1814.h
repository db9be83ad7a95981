// target: x86_64-sysv
// isa: sse2
void f(void);

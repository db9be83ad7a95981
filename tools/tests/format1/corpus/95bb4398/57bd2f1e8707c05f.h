// target: x86_64-sysv
// isa: sse2
int f(int);

// target: x86_64-sysv
// isa: sse2
void f(long, long, ..., long);

// target: x86_64-sysv
// isa: sse2
void f(long, _Complex _Float16, ...);

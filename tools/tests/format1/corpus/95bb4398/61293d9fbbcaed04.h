// target: x86_64-sysv
// isa: sse2
union u0 { long m0; };
void f(long, union u0, ..., long);

// target: x86_64-sysv
// isa: sse2
void f(double, float, double, double, unsigned char);

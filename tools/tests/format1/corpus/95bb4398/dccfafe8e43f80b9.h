// target: x86_64-sysv
// isa: sse2
long double f(double, double, double, double);

// target: x86_64-sysv
// isa: sse2
double f(double, long double, double);

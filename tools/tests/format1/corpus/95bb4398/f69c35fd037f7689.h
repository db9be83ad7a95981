// target: x86_64-sysv
// isa: sse2
long f(long, long, long, long, long, long, long, long);

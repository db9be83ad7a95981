// target: x86_64-sysv
// isa: sse2
__float128 f(void);

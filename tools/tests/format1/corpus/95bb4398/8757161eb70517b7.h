// target: x86_64-sysv
// isa: sse2
_Float16 f(void);

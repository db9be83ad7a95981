// target: x86_64-sysv
// isa: sse2
_Complex float f(float, ...);

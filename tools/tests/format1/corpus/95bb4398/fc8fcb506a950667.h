// target: x86_64-sysv
// isa: sse2
enum e0 { e0_least = -1, e0_greatest = 0xffffffff };
enum e0 f(void);

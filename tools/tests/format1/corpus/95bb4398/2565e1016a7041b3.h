// target: x86_64-sysv
// isa: sse2
typedef __bf16 v8bf __attribute__((vector_size(16)));
v8bf f(void);

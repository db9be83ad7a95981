// target: x86_64-sysv
// isa: sse2
typedef __bf16 v7bf __attribute__((ext_vector_type(7)));
v7bf f(void);

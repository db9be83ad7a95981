// target: x86_64-sysv
// isa: sse2
typedef __bf16 v9bf __attribute__((ext_vector_type(9)));
v9bf f(void);

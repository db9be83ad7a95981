// target: x86_64-sysv
// isa: sse2
typedef float v5f __attribute__((ext_vector_type(5)));
v5f f(void);

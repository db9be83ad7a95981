// target: x86_64-sysv
// isa: sse2
typedef int v1i __attribute__((vector_size(4)));
v1i f(void);

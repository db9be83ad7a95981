// target: x86_64-sysv
// isa: sse2
union u0 { _Float16 m0 __attribute__((packed)); };
void f(union u0);

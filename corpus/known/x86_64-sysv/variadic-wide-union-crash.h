// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-8b205f87d4
// kind: compiler-crash
// parties: gcc-12 -O0
// sign: gcc:crash
// title: GCC crashes on va_arg of a union that holds a ymm or zmm vector
// versions: gcc 12
// rule: psABI 3.5.7 passes an unnamed __m256 on the stack. The code is valid C.
// seen: gcc-12 -O0 cannot compile it: exit status 1: internal compiler error: Segmentation fault
typedef float v8f __attribute__((vector_size(32)));
union u1 { v8f m0; };
void f(long, ..., union u1);

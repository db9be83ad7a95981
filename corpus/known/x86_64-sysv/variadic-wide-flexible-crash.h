// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-6ece2c8fd2
// kind: compiler-crash
// parties: gcc-12 -O0
// sign: gcc:crash
// title: GCC crashes on va_arg of a struct with a ymm or zmm vector and a flexible array
// versions: gcc 12
// rule: The code is valid GNU C. psABI 3.5.7 passes an unnamed __m256 or __m512 on the stack.
// seen: gcc-12 -O0 cannot compile it: exit status 1: internal compiler error: Segmentation fault
typedef float v8f __attribute__((vector_size(32)));
struct s1 { v8f m0; long m1[]; };
void f(long, ..., struct s1);

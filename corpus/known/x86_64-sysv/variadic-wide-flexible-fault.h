// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-a6062ef997
// kind: self
// parties: gcc-16 -O0
// sign: gcc:crash gcc:crash
// title: GCC's code crashes in va_arg of a struct with a ymm or zmm vector and a flexible array
// versions: gcc 13-
// rule: psABI 3.5.7 passes an unnamed __m256 or __m512 on the stack. The code is valid GNU C.
// seen: gcc-16 -O0 calls gcc-16 -O0: the call crashed (Segmentation fault)
typedef float v8f __attribute__((vector_size(32)));
struct s1 { v8f m0; long m1[]; };
void f(long, ..., struct s1);

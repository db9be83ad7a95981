// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-d3bde8659a
// kind: self
// parties: gcc-16 -O0
// sign: gcc:crash gcc:crash
// title: GCC's code crashes in va_arg of a union that holds a ymm or zmm vector
// versions: gcc 13-
// rule: psABI 3.5.7 passes an unnamed __m256 or __m512 on the stack. GCC passes this aggregate in
// rule: the register, of which va_start saves only 16 bytes.
// seen: gcc-16 -O0 calls gcc-16 -O0: the call crashed (Segmentation fault)
typedef float v8f __attribute__((vector_size(32)));
union u1 { v8f m0; };
void f(long, ..., union u1);

// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-d645d380b2
// kind: self
// parties: gcc-16 -O0; gcc-16 -O2
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_arg loses the top of a struct with a ymm or zmm vector and a flexible array
// versions: gcc 13-
// rule: psABI 3.5.7 passes an unnamed __m256 or __m512 on the stack. GCC passes this aggregate in
// rule: the register, of which va_start saves only 16 bytes.
// seen: gcc-16 -O0 calls gcc-16 -O2: argument 2 (struct s1), field .m0[4]: expected 19 1a 1b 1c, received a5 a5 a5 a5
// seen: gcc-16 -O0 writes argument 2 (struct s1): bytes 0..31 in ymm0
// seen: gcc-16 -O2 reads argument 2 (struct s1): bytes 0..15 in xmm0, bytes 16..31 lost
typedef float v8f __attribute__((vector_size(32)));
struct s1 { v8f m0; long m1[]; };
void f(long, ..., struct s1);

// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-2dc5e44150
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_arg misses a packed struct with a ymm or zmm vector and a flexible array
// versions: gcc 12-
// rule: psABI 3.5.7 passes an unnamed __m256 or __m512 on the stack. Caller and va_arg must agree.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (struct s1), field .m0[4]: expected 19 1a 1b 1c, received b6 b6 b6 b6
// seen: gcc-12 -O0 writes argument 2 (struct s1): bytes 0..31 in ymm0
// seen: gcc-12 -O0 reads argument 2 (struct s1): bytes 0..15 in xmm0, bytes 16..31 in xmm1
typedef float v8f __attribute__((vector_size(32)));
struct __attribute__((packed)) s1 { v8f m0; long m1[]; };
void f(long, ..., struct s1);

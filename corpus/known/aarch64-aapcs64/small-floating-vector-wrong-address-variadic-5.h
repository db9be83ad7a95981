// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-de7164a54f
// kind: convention
// parties: gcc-12 -O0
// sign: gcc:out-of-bounds gcc:out-of-bounds
// title: GCC's va_arg follows a wrong address after a floating vector below 8 bytes
// versions: gcc 12-
// rule: AAPCS64 defines short vectors of 8 and 16 bytes only. GCC's caller uses the stack, and its
// rule: va_arg the saved GPRs.
// seen: gcc-12 -O0 calls gcc-12 -O0: a byte next to an argument or the result was touched
typedef __bf16 v2bf __attribute__((vector_size(4)));
typedef float v4f __attribute__((vector_size(16)));
struct s2 { v4f m0; long m1; };
struct s3 { long m0; };
void f(long, ..., v2bf, struct s2, struct s3);

// target: aarch64-aapcs64
// isa: sve:128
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
typedef _Float16 v2h __attribute__((vector_size(4)));
typedef float v8f __attribute__((vector_size(32)));
struct s2 { long m0[3]; long m1; long m2; };
void f(double, ..., v2h, v8f, struct s2, svint64_t, svint64x2_t);

// target: x86_64-sysv
// isa: avx512
// abifuzz-format: 1
// class: 1-9547facdbe
// kind: self
// parties: gcc-12 -O0
// sign: gcc:crash gcc:crash
// title: va_arg relies on an alignment from an attribute, which the argument does not have there
// versions: gcc 12-
// rule: psABI 3.5.7 saves GPRs 8 bytes apart, and aligns a value on the stack without regard to a
// rule: typedef. The compiler reads it with an aligned load.
// seen: gcc-12 -O0 calls gcc-12 -O0: the call crashed (Segmentation fault)
struct s0 { long m0; long m1[3]; };
typedef struct s0 t1 __attribute__((aligned(32)));
void f(long, ..., t1);

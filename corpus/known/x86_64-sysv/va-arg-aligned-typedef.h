// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-9547facdbe
// kind: self
// parties: clang-22 -O0
// sign: clang:crash clang:crash
// title: va_arg relies on an alignment from an attribute, which the argument does not have there
// versions: clang 22-
// rule: psABI 3.5.7 saves GPRs 8 bytes apart, and aligns a value on the stack without regard to a
// rule: typedef. The compiler reads it with an aligned load.
// seen: clang-22 -O0 calls clang-22 -O0: the call crashed (Segmentation fault)
typedef float v4f __attribute__((vector_size(16)));
typedef v4f t1 __attribute__((aligned(32)));
union u2 { t1 m0; };
void f(long, ..., union u2);

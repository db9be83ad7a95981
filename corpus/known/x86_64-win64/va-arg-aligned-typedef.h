// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-e9406744ee
// kind: self
// parties: clang-22 -O0
// sign: clang:crash clang:crash
// title: Clang's va_arg relies on a typedef's alignment, which its caller does not give
// versions: clang 14-
// rule: Clang aligns the copy that it passes by reference for the type without the typedef.
// seen: clang-22 -O0 calls clang-22 -O0: the call crashed (Segmentation fault)
struct s0 { long m0; long m1[2]; };
typedef struct s0 t1 __attribute__((aligned(16)));
void f(long, ..., t1);

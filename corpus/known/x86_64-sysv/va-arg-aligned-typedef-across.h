// target: x86_64-sysv
// isa: avx512
// abifuzz-format: 1
// class: 1-66305391dd
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:crash gcc:crash
// title: GCC's va_arg relies on a typedef's alignment, which Clang's caller does not give
// versions: gcc 12-, clang 14-
// rule: psABI 3.5.7 aligns a value on the stack without regard to a typedef. GCC reads it with an
// rule: aligned load.
// seen: clang-22 -O0 calls gcc-12 -O0: the call crashed (Segmentation fault)
struct s0 { __int128 m0; long m1; };
struct s1 { long m0; __int128 m1; };
typedef struct s1 t2 __attribute__((aligned(32)));
struct s0 f(long, ..., t2);

// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-130c33461c
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:crash gcc:crash
// title: over-aligned typedef by reference: one compiler relies on an alignment that the other does not give
// versions: gcc 12-, clang 19-
// rule: Microsoft's convention aligns the copy that goes by reference to 16 bytes.
// seen: clang-22 -O0 calls gcc-12 -O0: the call crashed (Segmentation fault)
typedef __float128 t0 __attribute__((aligned(1)));
struct s1 { t0 m0; };
typedef struct s1 t2 __attribute__((aligned(16)));
void f(t2);

// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-130c33461c
// kind: divergence
// parties: gcc-12 -O2; clang-22 -O0
// sign: clang:crash gcc:crash
// title: over-aligned typedef by reference: one compiler relies on an alignment that the other does not give
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention aligns the copy that goes by reference to 16 bytes.
// seen: clang-22 -O0 calls gcc-12 -O2: the call crashed (Segmentation fault)
struct s0 { long m0; long m1; };
typedef struct s0 t1 __attribute__((aligned(16)));
void f(t1);

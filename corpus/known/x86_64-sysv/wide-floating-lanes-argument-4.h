// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-43685c2366
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:vector
// culprit: 9
// title: vector of __float128 or long double: GCC in memory, Clang lane by lane
// versions: gcc 12-, clang 14-
// rule: The psABI has no such vectors. GCC gives them class MEMORY, and LLVM takes them apart.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 9 (struct s1), field .m0: expected 43 44 45 46 47 48 49 4a, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 9 (struct s1): bytes 0..7 in xmm7
// seen: clang-22 -O0 reads argument 9 (struct s1): bytes 0..7 at sp+16
typedef long double v1ld __attribute__((vector_size(1 * sizeof(long double))));
struct s1 { double m0; };
void f(double, double, double, v1ld, double, double, double, double, struct s1);

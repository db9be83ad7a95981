// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-3bedeb917d
// kind: layout
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:lane-stride gcc:lane-stride
// title: lanes of long double: 16 bytes apart for GCC, 10 for Clang
// versions: gcc 12-, clang 19-
// rule: The psABI has no such vectors. GCC lays one out like an array, and LLVM leaves no gaps.
// seen: the lane stride of v2ld: 16 for gcc-12 -O0, 10 for clang-22 -O0
typedef long double v2ld __attribute__((vector_size(2 * sizeof(long double))));
void f(v2ld);

// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-43685c2366
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:stack
// other-signs: clang:stack gcc:stack
// culprit: 1
// title: vector of __float128 or long double: GCC in memory, Clang lane by lane
// versions: gcc 12-, clang 14-
// rule: The psABI has no such vectors. GCC gives them class MEMORY, and LLVM takes them apart.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v2qf), field [0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (v2qf): bytes 0..31 at sp+0
// seen: clang-22 -O0 reads argument 1 (v2qf): bytes 0..15 in xmm0, bytes 16..31 in xmm1
typedef __float128 v2qf __attribute__((vector_size(32)));
void f(v2qf);

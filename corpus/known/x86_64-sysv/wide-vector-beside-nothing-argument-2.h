// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-7883c82050
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:vector
// culprit: 1
// title: ymm or zmm vector beside a member of no size: Clang in memory
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 gives such a struct the classes of its vector. Clang wants every member to be
// rule: as large as the struct.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s1), field .m1[0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (struct s1): bytes 0..31 in ymm0
// seen: clang-22 -O0 reads argument 1 (struct s1): bytes 0..31 at sp+0
typedef float v8f __attribute__((vector_size(32)));
struct s1 { long m0[0]; v8f m1; };
void f(struct s1);

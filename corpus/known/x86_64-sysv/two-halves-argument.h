// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-da77d0d187
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// other-signs: clang:gpr gcc:stack; clang:stack gcc:vector
// culprit: 1
// title: vector of 2 x _Float16: GCC in xmm, Clang in a GPR
// versions: gcc 12-, clang 19-
// rule: The psABI classifies only the vectors __m64 to __m512, so a 4-byte one has no rule.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v2h), field [0]: expected 01 02, received 68 fa
// seen: gcc-12 -O0 reads argument 1 (v2h): bytes 0..3 in xmm0
// seen: clang-22 -O0 reads argument 1 (v2h): bytes 0..3 in rdi
typedef _Float16 v2h __attribute__((vector_size(4)));
void f(v2h);

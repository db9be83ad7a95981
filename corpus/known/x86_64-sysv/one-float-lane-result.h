// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-664e010026
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:reference
// culprit: 0
// title: 1 x float result: GCC by reference, Clang in rax
// versions: gcc 12-, clang 14-
// rule: The psABI classifies only the vectors __m64 to __m512, so a 4-byte one has no rule.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v1f), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads the result (v1f): by reference in rdi
// seen: clang-22 -O0 reads the result (v1f): bytes 0..3 in rax
typedef float v1f __attribute__((vector_size(4)));
v1f f(void);

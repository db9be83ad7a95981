// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-f0b96c91cb
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 0
// title: vector of 2 x _Float16: GCC in xmm, Clang in a GPR
// versions: gcc 12-, clang 19-
// rule: The psABI classifies only the vectors __m64 to __m512, so a 4-byte one has no rule.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (v2h), field [1]: expected 03 04, received b6 b6
// seen: gcc-12 -O0 reads the result (v2h): bytes 0..3 in xmm0
// seen: clang-22 -O0 reads the result (v2h): bytes 0..3 in rax
typedef _Float16 v2h __attribute__((vector_size(4)));
v2h f(void);

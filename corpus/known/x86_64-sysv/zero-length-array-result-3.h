// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-86a7095121
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: zero-length array after a float: GCC in a GPR, Clang in xmm
// versions: gcc 12-, clang 14-
// rule: The psABI has no rule for this GNU extension. GCC merges the class of the element, and
// rule: Clang ignores it.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s0), field .m0[2]: expected 09 0a 0b 0c, received 01 02 03 04
// seen: gcc-12 -O0 reads the result (struct s0): bytes 0..7 in xmm0, bytes 8..11 in rax
// seen: clang-22 -O0 reads the result (struct s0): bytes 0..7 in xmm0, bytes 8..11 in xmm1
struct s0 { float m0[3]; int m1[0]; };
struct s0 f(void);

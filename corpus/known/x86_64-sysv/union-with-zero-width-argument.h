// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-e698f053df
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// other-signs: clang:stack gcc:gpr; clang:vector gcc:stack
// culprit: 1
// title: zero-width bit-field in a union: INTEGER for GCC, nothing for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC ignores a zero-width bit-field only in a
// rule: struct.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (union u0), field .m1: expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (union u0): bytes 0..7 in rdi
// seen: clang-22 -O0 reads argument 1 (union u0): bytes 0..7 in xmm0
union u0 { long : 0; double m1; };
void f(union u0);

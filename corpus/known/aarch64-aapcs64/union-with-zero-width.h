// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-eef7074b7c
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// other-signs: clang:stack gcc:gpr; clang:vector gcc:reference; clang:vector gcc:stack
// culprit: 1
// title: union of a float and a zero-width bit-field: GCC in a GPR, Clang in v0
// versions: gcc 12-, clang 19-
// rule: AAPCS64 tests for homogeneity after layout, where a zero-width bit-field has no size. GCC
// rule: ignores one only in a struct.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (union u0), field .m0: expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (union u0): bytes 0..7 in x0
// seen: clang-22 -O0 reads argument 1 (union u0): bytes 0..7 in v0
union u0 { double m0; long : 0; };
void f(union u0);

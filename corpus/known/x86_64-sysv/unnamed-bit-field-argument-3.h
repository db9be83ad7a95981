// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-947c2e3df7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 1
// title: unnamed bit-field: INTEGER for GCC, padding for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC counts an unnamed bit-field as INTEGER,
// rule: and Clang as padding.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (union u0), field .m0: expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (union u0): bytes 0..7 in rdi
// seen: clang-22 -O0 reads argument 1 (union u0): bytes 0..7 in xmm0
union u0 { double m0; long : 3; };
void f(union u0);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-a2926ec9b7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: unnamed bit-field: INTEGER for GCC, padding for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC counts an unnamed bit-field as INTEGER,
// rule: and Clang as padding.
// seen: clang-22 -O0 calls gcc-12 -O0: the result (union u0), field .m1: expected 01 02 03 04 05 06 07 08, received b6 b6 b6 b6 b6 b6 b6 b6
// seen: clang-22 -O0 reads the result (union u0): bytes 0..7 in xmm0
// seen: gcc-12 -O0 reads the result (union u0): bytes 0..7 in rax
union u0 { long : 8; double m1; };
union u0 f(void);

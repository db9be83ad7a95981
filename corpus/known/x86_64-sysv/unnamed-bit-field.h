// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-947c2e3df7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// other-signs: clang:gpr gcc:stack; clang:stack gcc:gpr; clang:vector gcc:gpr; clang:vector gcc:stack
// victim-signs: clang:gpr gcc:gpr; clang:gpr gcc:stack
// culprit: 1
// title: unnamed bit-field: INTEGER for GCC, padding for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC counts an unnamed bit-field as INTEGER,
// rule: and Clang as padding.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s0), field .m1: expected 01 02 03 04 05 06 07 08, received d0 d0 d0 d0 00 00 00 00
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 8..15 in rsi
// seen: clang-22 -O0 reads argument 1 (struct s0): bytes 8..15 in rdi
struct s0 { long : 8; long m1; };
void f(struct s0);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-947c2e3df7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// culprit: 2
// title: unnamed bit-field: INTEGER for GCC, padding for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC counts an unnamed bit-field as INTEGER,
// rule: and Clang as padding.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 2 (long): expected 01 02 03 04 05 06 07 08, received d0 00 00 00 00 00 00 00
// seen: gcc-12 -O0 reads argument 2 (long): bytes 0..7 in rsi
// seen: clang-22 -O0 reads argument 2 (long): bytes 0..7 in rdi
struct s0 { long : 1; };
void f(struct s0, long);

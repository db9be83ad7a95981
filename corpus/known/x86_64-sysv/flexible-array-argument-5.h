// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-c13e2f8892
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// culprit: 1
// title: struct with a flexible array: Clang in memory, GCC as if it had none
// versions: gcc 12-, clang 14-
// rule: The ABI goes by the size and the members of a struct. Clang takes one with a flexible
// rule: array for a type of variable size.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (long): expected 01 02 03 04 05 06 07 08, received 00 00 d6 f5 ff 7f 00 00
// seen: gcc-12 -O0 reads argument 1 (long): bytes 0..7 in rdi
// seen: clang-22 -O0 reads argument 1 (long): bytes 0..7 in rsi
struct s0 { long m0[0]; long m1[]; };
struct s0 f(long);

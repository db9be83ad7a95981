// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-a2926ec9b7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// culprit: 0
// title: unnamed bit-field: INTEGER for GCC, padding for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC counts an unnamed bit-field as INTEGER,
// rule: and Clang as padding.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s0), field .m1: expected 01 02 03 04 05 06 07 08, received b6 b6 b6 b6 b8 b6 b6 b6
// seen: gcc-12 -O0 reads the result (struct s0): bytes 8..15 in rdx
// seen: clang-22 -O0 reads the result (struct s0): bytes 8..15 in rax
struct s0 { long : 5; long m1; };
struct s0 f(void);

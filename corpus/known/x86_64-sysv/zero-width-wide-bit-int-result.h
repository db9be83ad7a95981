// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-624448605f
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: zero-width bit-field of a _BitInt above 128 bits: INTEGER for GCC, nothing for Clang
// versions: gcc 14-, clang 19-
// rule: psABI 3.2.3 merges the class of each field. GCC ignores other zero-width bit-fields in a
// rule: struct, but takes this one for a member.
// seen: gcc-16 -O0 calls clang-22 -O0: the result (struct z), field .d: expected 09 0a 0b 0c 0d 0e 0f 10, received b6 b6 b6 b6 b8 b6 b6 b6
// seen: gcc-16 -O0 reads the result (struct z): bytes 0..7 in rax, bytes 8..15 in rdx
// seen: clang-22 -O0 reads the result (struct z): bytes 0..7 in rax, bytes 8..15 in xmm0
struct s1 { long m0; _BitInt(129) : 0; double m2; };
struct s1 f(void);

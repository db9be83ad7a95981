// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-9f9a784880
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 1
// title: zero-width bit-field of a _BitInt above 128 bits: INTEGER for GCC, nothing for Clang
// versions: gcc 14-, clang 19-
// rule: psABI 3.2.3 merges the class of each field. GCC ignores other zero-width bit-fields in a
// rule: struct, but takes this one for a member.
// seen: gcc-16 -O0 calls clang-22 -O0: argument 1 (struct s1), field .m2: expected 09 0a 0b 0c 0d 0e 0f 10, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-16 -O0 reads argument 1 (struct s1): bytes 0..7 in rdi, bytes 8..15 in rsi
// seen: clang-22 -O0 reads argument 1 (struct s1): bytes 0..7 in rdi, bytes 8..15 in xmm0
struct s1 { long m0; _BitInt(129) : 0; double m2; };
void f(struct s1);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-c5e3fc4c30
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:gpr
// culprit: 1
// title: unaligned member that GCC does not look at: Clang in memory
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 passes an aggregate with an unaligned field in memory. Clang holds each member
// rule: to the alignment of its type. GCC tests only scalars, by their size, and only in the first
// rule: element of an array.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s1), field .m0[0].m0: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (struct s1): bytes 0..7 in rdi, bytes 8..9 in rsi
// seen: clang-22 -O0 reads argument 1 (struct s1): bytes 0..9 at sp+0
struct __attribute__((packed)) s0 { int m0; char m1; };
struct s1 { struct s0 m0[2]; };
void f(struct s1);

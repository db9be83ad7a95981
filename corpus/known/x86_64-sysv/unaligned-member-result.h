// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-479d5a2f0d
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:reference gcc:gpr
// culprit: 0
// title: unaligned member that GCC does not look at: Clang in memory
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 passes an aggregate with an unaligned field in memory. Clang holds each member
// rule: to the alignment of its type. GCC tests only scalars, by their size, and only in the first
// rule: element of an array.
// seen: clang-22 -O0 calls gcc-12 -O0: the result (struct s1), field .m0[0].m0: expected 01 02 03 04, received a5 a5 a5 a5
// seen: clang-22 -O0 reads the result (struct s1): by reference in rdi
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..7 in rax, bytes 8..9 in rdx
struct s0 { int m0 __attribute__((packed)); char m1; };
struct s1 { struct s0 m0[2]; };
struct s1 f(void);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-a2926ec9b7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:reference
// culprit: 0
// title: unnamed bit-field: INTEGER for GCC, padding for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC counts an unnamed bit-field as INTEGER,
// rule: and Clang as padding.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s1), field .m0: expected 00, received 01
// seen: gcc-12 -O0 reads the result (struct s1): by reference in rdi
// seen: clang-22 -O0 reads the result (struct s1): byte 0 in rax
union u0 { long : 13; };
struct s1 { long m0 : 1; union u0 m1; };
struct s1 f(void);

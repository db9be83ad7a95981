// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-a2926ec9b7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:reference gcc:gpr
// culprit: 0
// title: unnamed bit-field: INTEGER for GCC, padding for Clang
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 merges the class of each field. GCC counts an unnamed bit-field as INTEGER,
// rule: and Clang as padding.
// seen: clang-22 -O0 calls gcc-12 -O0: the result (union u0), field .m1: expected 13 14 15 16 17 18 19 1a, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: clang-22 -O0 reads the result (union u0): by reference in rdi
// seen: gcc-12 -O0 reads the result (union u0): bytes 0..7 in rax, bytes 8..15 in rdx
union u0 { long : 8; double m1; long double m2; __int128 m3; };
union u0 f(void);

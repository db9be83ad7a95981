// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-1dd0a4efb0
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang loses the upper half of a union result that has unnamed __int128 bits
// versions: clang 22-
// rule: Whatever the place, the bits must arrive. Clang returns the second eightbyte as a 128-bit integer.
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u1), field .m0.m1: expected 18, received 00
// seen: clang-22 -O0 writes the result (union u1): bytes 0..7 in rax, byte 13 in xmm0+13
// seen: clang-22 -O0 reads the result (union u1): bytes 0..7 in rax, byte 13 lost
struct s0 { __int128 : 107; long m1 : 2; };
union u1 { struct s0 m0; double m1; };
union u1 f(void);

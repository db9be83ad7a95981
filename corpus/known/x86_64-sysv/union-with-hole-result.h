// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-eacffd98a0
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang drops 4 bytes of a union result where one member has padding
// versions: clang 14-
// rule: psABI 3.2.3 passes the whole of an SSE eightbyte. Clang sizes it by one member of the
// rule: union, and passes 4 bytes.
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u1), field .m0: expected 09 0a 0b 0c 05 06 07 08, received 09 0a 0b 0c a5 a5 a5 a5
// seen: clang-22 -O0 writes the result (union u1): bytes 0..3 in xmm0, bytes 4..7 lost, bytes 8..15 in rax
// seen: clang-22 -O0 reads the result (union u1): bytes 0..3 in xmm0, bytes 4..7 lost, bytes 8..15 in rax
struct s0 { float m0; long m1; };
union u1 { double m0; struct s0 m1; };
union u1 f(void);

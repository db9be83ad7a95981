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
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u1), field .m0.m0: expected 0d 0e 0f 10 05 06 07 08, received 0d 0e 0f 10 a5 a5 a5 a5
// seen: clang-22 -O0 writes the result (union u1): bytes 0..3 in xmm0, bytes 4..7 in rax+4, bytes 8..11 in xmm1
// seen: clang-22 -O0 reads the result (union u1): bytes 0..3 in xmm0, bytes 4..7 lost, bytes 8..11 in xmm1
struct __attribute__((packed)) s0 { double m0; float m1; };
union u1 { struct s0 m0; float m1; };
union u1 f(void);

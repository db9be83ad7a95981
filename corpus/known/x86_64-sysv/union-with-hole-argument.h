// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-8f8550e8f5
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang drops 4 bytes of a union argument where one member has padding
// versions: clang 14-
// rule: psABI 3.2.3 passes the whole of an SSE eightbyte. Clang sizes it by one member of the
// rule: union, and passes 4 bytes.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (union u1), field .m0: expected 09 0a 0b 0c 05 06 07 08, received 09 0a 0b 0c a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 1 (union u1): bytes 0..3 in xmm0, bytes 4..7 lost, bytes 8..15 in rdi
// seen: clang-22 -O0 reads argument 1 (union u1): bytes 0..3 in xmm0, bytes 4..7 lost, bytes 8..15 in rdi
struct s0 { float m0; long m1; };
union u1 { double m0; struct s0 m1; };
void f(union u1);

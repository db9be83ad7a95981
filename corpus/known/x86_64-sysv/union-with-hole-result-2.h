// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-eacffd98a0
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang drops 4 bytes of a union result where one member has padding
// versions: clang 19-
// rule: psABI 3.2.3 passes the whole of an SSE eightbyte. Clang sizes it by one member of the
// rule: union, and passes 4 bytes.
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u0), field .m1[2]: expected 09 0a, received a5 a5
// seen: clang-22 -O0 writes the result (union u0): bytes 0..3 in xmm0, bytes 4..5 in rax+4
// seen: clang-22 -O0 reads the result (union u0): bytes 0..3 in xmm0, bytes 4..5 lost
union u0 { float m0; _Float16 m1[3]; };
union u0 f(void);

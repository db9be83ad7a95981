// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-bfcdd5b125
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang drops a _Float16 that follows a float and unnamed bits
// versions: clang 19-
// rule: psABI 3.2.3 passes the whole of an SSE eightbyte. Clang describes it to LLVM as one float.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (struct s0), field .m2: expected 05 06, received a5 a5
// seen: clang-22 -O0 writes argument 1 (struct s0): bytes 0..3 in xmm0, bytes 6..7 lost
// seen: clang-22 -O0 reads argument 1 (struct s0): bytes 0..3 in xmm0, bytes 6..7 lost
struct s0 { float m0; long : 4; _Float16 m2; };
void f(struct s0);

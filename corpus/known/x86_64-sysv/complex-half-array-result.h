// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-f01f0f62e7
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 0
// title: GCC drops 2 bytes of an array of _Complex _Float16
// versions: gcc 12-
// rule: psABI 3.2.3 passes the whole of an SSE eightbyte. GCC sizes it by the first element.
// seen: gcc-12 -O0 calls gcc-12 -O0: the result (struct s1), field .m1[1][1]: expected 0b 0c, received f4 f3
// seen: gcc-12 -O0 writes the result (struct s1): bytes 0..7 in rax, bytes 8..9 in xmm0, bytes 10..11 lost
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..7 in rax, bytes 8..9 in xmm0, bytes 10..11 lost
struct s1 { int m0; _Complex _Float16 m1[2]; };
struct s1 f(void);

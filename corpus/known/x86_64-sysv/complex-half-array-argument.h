// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-70e45193b8
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 1
// title: GCC drops 2 bytes of an array of _Complex _Float16
// versions: gcc 12-
// rule: psABI 3.2.3 passes the whole of an SSE eightbyte. GCC sizes it by the first element.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 1 (struct s1), field .m1[1][1]: expected 0b 0c, received a5 a5
// seen: gcc-12 -O0 writes argument 1 (struct s1): bytes 0..7 in rdi, bytes 8..9 in xmm0, bytes 10..11 lost
// seen: gcc-12 -O0 reads argument 1 (struct s1): bytes 0..7 in rdi, bytes 8..9 in xmm0, bytes 10..11 lost
struct s1 { int m0; _Complex _Float16 m1[2]; };
void f(struct s1);

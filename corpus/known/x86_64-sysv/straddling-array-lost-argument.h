// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-0da5699f49
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 1
// title: GCC drops the end of an array whose elements straddle eightbytes
// versions: gcc 12-
// rule: psABI 3.2.3 merges the class of each field where it lies. GCC classifies only the first element.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 1 (struct s1), field .m2[1].m0[0]: expected 09, received a5
// seen: gcc-12 -O0 writes argument 1 (struct s1): bytes 0..6 in rdi, bytes 8..9 in xmm0, bytes 10..15 lost
// seen: gcc-12 -O0 reads argument 1 (struct s1): bytes 0..6 in rdi, bytes 8..9 in xmm0, bytes 10..15 lost
struct s0 { char m0[3]; _Float16 m1; };
struct s1 { short m0; char m1; struct s0 m2[2]; };
void f(struct s1);

// target: x86_64-sysv
// isa: avx
// abifuzz-format: 1
// class: 1-4e207bbf00
// kind: self
// parties: gcc-12 -O0; gcc-12 -O2
// sign: gcc:misreads
// culprit: 0
// title: GCC -O2 clears the top of a struct with a flexible array that it returns in ymm or zmm
// versions: gcc 12
// rule: psABI 3.2.3 returns classes SSE and SSEUP in one register. GCC loads it, then runs
// rule: vzeroupper.
// seen: gcc-12 -O0 calls gcc-12 -O2: the result (struct s1), field .m0[4]: expected 11 12 13 14, received 00 00 00 00
// seen: gcc-12 -O2 writes the result (struct s1): bytes 0..15 in xmm0, bytes 16..31 in xmm2
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..31 in ymm0
typedef float v8f __attribute__((vector_size(32)));
struct s1 { v8f m0; long m1[]; };
struct s1 f(void);

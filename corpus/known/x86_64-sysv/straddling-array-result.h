// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-eeff35427f
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: array whose elements straddle eightbytes: GCC repeats the classes of the first
// versions: gcc 12-, clang 19-
// rule: psABI 3.2.3 merges the class of each field where it lies. GCC classifies only the first
// rule: element.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s1), field .m0[1].m1: expected 07 08, received b6 b6
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..6 in rax, bytes 8..11 in rdx
// seen: clang-22 -O0 reads the result (struct s1): bytes 0..6 in rax, bytes 8..11 in xmm0
struct s0 { char m0; _Float16 m1; _Float16 m2; };
struct s1 { struct s0 m0[2]; };
struct s1 f(void);

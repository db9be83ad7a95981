// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-a3c3236c63
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 0
// title: union of __float128 and smaller members: Clang puts an SSE eightbyte in a GPR
// versions: gcc 12-, clang 19-
// rule: psABI 3.2.3 passes class SSE in xmm. Clang classifies it so, but describes it to LLVM as
// rule: an integer.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (union u1), field .m0.m1: expected 19 1a 1b 1c 1d 1e 1f 20, received 11 12 13 14 15 16 17 18
// seen: gcc-12 -O0 reads the result (union u1): bytes 0..7 in xmm0, bytes 8..15 in rax
// seen: clang-22 -O0 reads the result (union u1): bytes 0..7 in rax, bytes 8..15 in rdx
struct s0 { double m0; long m1; };
union u1 { struct s0 m0; __float128 m1; };
union u1 f(void);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-7abe0d4c63
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 0
// title: __bf16 before a gap: Clang puts an SSE eightbyte in a GPR
// versions: gcc 13-, clang 19-
// rule: psABI 3.2.3 passes class SSE in xmm. Clang classifies it so, but describes it to LLVM as an
// rule: integer.
// seen: gcc-16 -O0 calls clang-22 -O0: the result (struct s1), field .m1: expected 03 04 05 06, received 01 02 d0 d0
// seen: gcc-16 -O0 reads the result (struct s1): bytes 0..1 in xmm0, bytes 8..11 in rax
// seen: clang-22 -O0 reads the result (struct s1): bytes 0..1 in rax, bytes 8..11 in rdx
typedef int t0 __attribute__((aligned(8)));
struct s1 { __bf16 m0; t0 m1; };
struct s1 f(void);

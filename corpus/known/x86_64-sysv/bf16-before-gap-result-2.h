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
// seen: gcc-16 -O0 calls clang-22 -O0: the result (struct s0), field .m0: expected 01 02, received b6 b6
// seen: gcc-16 -O0 reads the result (struct s0): bytes 0..1 in xmm0, bytes 8..11 in rax
// seen: clang-22 -O0 reads the result (struct s0): bytes 0..1 in rax, bytes 8..11 in rdx
struct s0 { __bf16 m0; long : 0; int m2; };
struct s0 f(void);

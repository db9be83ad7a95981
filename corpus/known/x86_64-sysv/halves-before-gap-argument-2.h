// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-dea3a6c4b7
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 1
// title: two _Float16 before a gap: Clang puts an SSE eightbyte in a GPR
// versions: gcc 12-, clang 19-
// rule: psABI 3.2.3 passes class SSE in xmm. Clang classifies it so, but describes it to LLVM as
// rule: an integer.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s0), field .m0[0]: expected 01 02, received 05 06
// seen: gcc-12 -O0 reads argument 1 (struct s0): bytes 0..3 in xmm0, bytes 8..11 in rdi
// seen: clang-22 -O0 reads argument 1 (struct s0): bytes 0..3 in rdi, bytes 8..11 in rsi
struct s0 { _Float16 m0[2]; long : 0; int m2; };
void f(struct s0);

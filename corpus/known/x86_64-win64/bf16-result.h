// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-1a102625bb
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: __bf16: GCC in a GPR, Clang in xmm
// versions: gcc 13-, clang 19-
// rule: Microsoft's convention has no __bf16.
// seen: gcc-16 -O0 calls clang-22 -O0: the result (__bf16): expected 01 02, received 00 10
// seen: gcc-16 -O0 reads the result (__bf16): bytes 0..1 in rax
// seen: clang-22 -O0 reads the result (__bf16): bytes 0..1 in xmm0
__bf16 f(void);

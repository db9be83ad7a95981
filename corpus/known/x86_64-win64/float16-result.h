// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-5124380f14
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: _Float16: GCC in a GPR, Clang in xmm
// versions: gcc 12-15, clang 19-
// rule: Microsoft's convention has no _Float16.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (_Float16): expected 01 02, received 00 00
// seen: gcc-12 -O0 reads the result (_Float16): bytes 0..1 in rax
// seen: clang-22 -O0 reads the result (_Float16): bytes 0..1 in xmm0
_Float16 f(void);

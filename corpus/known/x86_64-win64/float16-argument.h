// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-4cfccbe3e9
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 1
// title: _Float16: GCC in a GPR, Clang in xmm
// versions: gcc 12-15, clang 19-
// rule: Microsoft's convention has no _Float16.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (_Float16): expected 01 02, received a5 a5
// seen: gcc-12 -O0 reads argument 1 (_Float16): bytes 0..1 in rcx
// seen: clang-22 -O0 reads argument 1 (_Float16): bytes 0..1 in xmm0
void f(_Float16);

// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-3f9acbf533
// kind: divergence
// parties: gcc-12 -O0; gcc-16 -O0
// sign: gcc:gpr gcc:vector
// culprit: 1
// title: _Float16: in a GPR until GCC 15, in xmm from GCC 16
// versions: gcc 12-
// rule: Microsoft's convention has no _Float16.
// seen: gcc-12 -O0 calls gcc-16 -O0: argument 1 (_Float16): expected 01 02, received a5 a5
// seen: gcc-12 -O0 reads argument 1 (_Float16): bytes 0..1 in rcx
// seen: gcc-16 -O0 reads argument 1 (_Float16): bytes 0..1 in xmm0
void f(_Float16);

// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-594b6ddd73
// kind: divergence
// parties: gcc-12 -O0; gcc-16 -O0
// sign: gcc:gpr gcc:vector
// culprit: 0
// title: _Float16: in a GPR until GCC 15, in xmm from GCC 16
// versions: gcc 12-
// rule: Microsoft's convention has no _Float16.
// seen: gcc-12 -O0 and gcc-16 -O0 place it differently; the values arrived by luck
// seen: gcc-12 -O0 reads the result (_Float16): bytes 0..1 in rax
// seen: gcc-16 -O0 reads the result (_Float16): bytes 0..1 in xmm0
_Float16 f(void);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-d8bd7d7fac
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: libffi-call:misses-gpr
// culprit: 1
// title: libffi call: a vector below 8 bytes goes in a V register, not a GPR
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: argument 1 (v1i), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: libffi-3.8.0 call writes argument 1 (v1i): bytes 0..3 in v0
// seen: gcc-12 -O0 reads argument 1 (v1i): bytes 0..3 in x0
typedef int v1i __attribute__((vector_size(4)));
void f(v1i);

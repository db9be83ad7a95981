// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-b4c656aca1
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: compiler:gpr libffi-closure:vector
// culprit: 1
// title: libffi closure: a vector below 8 bytes goes in a V register, not a GPR
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: argument 1 (v1i), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (v1i): bytes 0..3 in x0
// seen: libffi-3.8.0 closure reads argument 1 (v1i): bytes 0..3 in v0
typedef int v1i __attribute__((vector_size(4)));
void f(v1i);

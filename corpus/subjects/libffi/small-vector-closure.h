// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-b6b0bfbe32
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: compiler:gpr libffi-closure:stack
// culprit: 1
// title: libffi closure: an integer vector below 8 bytes is not classed INTEGER
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: argument 1 (v1i), field [0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 1 (v1i): bytes 0..3 in rdi
// seen: libffi-3.8.0 closure reads argument 1 (v1i): bytes 0..3 at sp+0
typedef int v1i __attribute__((vector_size(4)));
void f(v1i);

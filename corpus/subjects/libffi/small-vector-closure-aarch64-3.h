// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-ff868b1062
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: libffi-closure:misses-gpr
// culprit: 0
// title: libffi closure: a vector below 8 bytes goes in a V register, not a GPR
// versions: libffi 3.8.0
// seen: clang-22 -O0 calls libffi-3.8.0 closure: the result (v3c), field [0]: expected 01, received 0b
// seen: libffi-3.8.0 closure writes the result (v3c): bytes 0..2 in v0
// seen: clang-22 -O0 reads the result (v3c): byte 0 in x0, byte 1 in x1, byte 2 in x2
typedef char v3c __attribute__((ext_vector_type(3)));
v3c f(void);

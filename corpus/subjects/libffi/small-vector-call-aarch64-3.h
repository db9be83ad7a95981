// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-bf4a08ea69
// kind: subject
// parties: gcc-12 -O2; clang-22 -O2; libffi-3.8.0 call
// sign: compiler:gpr libffi-call:vector
// culprit: 0
// title: libffi call: a vector below 8 bytes goes in a V register, not a GPR
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls clang-22 -O2: the result (v3c), field [1]: expected 02, received 00
// seen: libffi-3.8.0 call reads the result (v3c): bytes 0..2 in v0
// seen: clang-22 -O2 reads the result (v3c): byte 0 in x0, byte 1 in x1, byte 2 in x2
typedef char v3c __attribute__((ext_vector_type(3)));
v3c f(void);

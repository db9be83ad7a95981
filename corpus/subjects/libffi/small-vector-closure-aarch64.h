// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-7d4dd4d789
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: libffi-closure:misses-gpr
// culprit: 0
// title: libffi closure: a vector below 8 bytes goes in a V register, not a GPR
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: the result (struct s1), field .m0[0]: expected 01 02 03 04, received 0b 00 00 00
// seen: libffi-3.8.0 closure writes the result (struct s1): bytes 0..3 in v0
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..3 in x0
typedef float v1f __attribute__((vector_size(4)));
struct s1 { v1f m0; };
struct s1 f(void);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-67772c84ab
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: compiler:vector libffi-call:reference
// culprit: 0
// title: libffi call: an HVA with mixed lane types is not taken for one
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: the result (struct s2), field .m0[0]: expected 01 02 03 04, received fe fd fc fb
// seen: libffi-3.8.0 call reads the result (struct s2): by reference in x8
// seen: gcc-12 -O0 reads the result (struct s2): bytes 0..15 in v0, bytes 16..31 in v1
typedef float v4f __attribute__((vector_size(16)));
typedef long v2l __attribute__((vector_size(2 * sizeof(long))));
struct s2 { v4f m0; v2l m1; };
struct s2 f(void);

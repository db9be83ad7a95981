// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-ebeca30c30
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: compiler:vector libffi-closure:gpr
// culprit: 1
// title: libffi closure: an HVA with mixed lane types is not taken for one
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: argument 1 (struct s2), field .m0[0]: expected 01 02 03 04 05 06 07 08, received 88 b1 00 00 55 00 00 00
// seen: gcc-12 -O0 reads argument 1 (struct s2): bytes 0..7 in v0, bytes 8..15 in v1
// seen: libffi-3.8.0 closure reads argument 1 (struct s2): bytes 0..7 in x0, bytes 8..15 in x1
typedef long v1l __attribute__((vector_size(1 * sizeof(long))));
typedef float v2f __attribute__((vector_size(8)));
struct s2 { v1l m0; v2f m1; };
void f(struct s2);

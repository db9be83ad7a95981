// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-4d1be4e1f6
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: compiler:vector libffi-closure:reference
// culprit: 1
// title: libffi closure: an HVA with mixed lane types is not taken for one
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: argument 1 (struct s2), field .m0[0]: expected 01 02 03 04, received f1 14 00 b0
// seen: gcc-12 -O0 reads argument 1 (struct s2): bytes 0..15 in v0, bytes 16..31 in v1
// seen: libffi-3.8.0 closure reads argument 1 (struct s2): by reference in x0
typedef float v4f __attribute__((vector_size(16)));
typedef long v2l __attribute__((vector_size(2 * sizeof(long))));
struct s2 { v4f m0; v2l m1; };
void f(struct s2);

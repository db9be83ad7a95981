// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-0bc5ad7493
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: compiler:vector libffi-call:gpr
// culprit: 0
// title: libffi call: an HVA with mixed lane types is not taken for one
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls clang-22 -O0: the result (struct s2), field .m0[0]: expected 01 02 03 04, received 00 40 cd 04
// seen: libffi-3.8.0 call reads the result (struct s2): bytes 0..7 in x0, bytes 8..15 in x1
// seen: clang-22 -O0 reads the result (struct s2): bytes 0..7 in v0, bytes 8..15 in v1
typedef float v2f __attribute__((vector_size(8)));
typedef long v1l __attribute__((vector_size(1 * sizeof(long))));
struct s2 { v2f m0; v1l m1; };
struct s2 f(void);

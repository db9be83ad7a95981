// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-8343bccadb
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: libffi-closure:misses-vector
// culprit: 0
// title: libffi closure: an HVA with mixed lane types is not taken for one
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: the result (struct s2), field .m0[0]: expected 01 02 03 04, received b6 b6 b6 b6
// seen: libffi-3.8.0 closure writes the result (struct s2): bytes 0..7 in x0, bytes 8..15 in x1
// seen: gcc-12 -O0 reads the result (struct s2): bytes 0..7 in v0, bytes 8..15 in v1
typedef float v2f __attribute__((vector_size(8)));
typedef long v1l __attribute__((vector_size(1 * sizeof(long))));
struct s2 { v2f m0; v1l m1; };
struct s2 f(void);

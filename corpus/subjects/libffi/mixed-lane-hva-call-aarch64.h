// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-af674e412d
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: libffi-call:misses-vector
// culprit: 1
// title: libffi call: an HVA with mixed lane types is not taken for one
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: argument 1 (struct s2), field .m1[0]: expected 09 0a 0b 0c, received a5 a5 a5 a5
// seen: libffi-3.8.0 call writes argument 1 (struct s2): bytes 0..7 in v0, bytes 8..15 in x1
// seen: gcc-12 -O0 reads argument 1 (struct s2): bytes 0..7 in v0, bytes 8..15 in v1
typedef long v1l __attribute__((vector_size(1 * sizeof(long))));
typedef float v2f __attribute__((vector_size(8)));
struct s2 { v1l m0; v2f m1; };
void f(struct s2);

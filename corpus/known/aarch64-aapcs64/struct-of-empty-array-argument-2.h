// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-73498db852
// kind: divergence
// parties: gcc-15 -O0; clang-22 -O0
// sign: clang:vector gcc:reference
// culprit: 1
// title: float beside a struct of a zero-length array: an HFA for Clang, not for GCC
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no rule for this GNU extension.
// seen: gcc-15 -O0 calls clang-22 -O0: argument 1 (struct s2), field .m1[0]: expected 01 02 03 04, received a5 a5 a5 a5
// seen: gcc-15 -O0 reads argument 1 (struct s2): by reference in x0
// seen: clang-22 -O0 reads argument 1 (struct s2): bytes 0..15 in v0, bytes 16..31 in v1
struct s0 { long m0[0]; };
typedef float v4f __attribute__((vector_size(16)));
struct s2 { struct s0 m0; v4f m1; v4f m2; };
void f(struct s2);

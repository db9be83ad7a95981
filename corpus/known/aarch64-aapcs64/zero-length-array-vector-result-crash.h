// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-1d9e62f448
// kind: compiler-crash
// parties: gcc-12 -O0
// sign: gcc:crash
// title: GCC crashes on a result with a zero-length array before an array of vectors
// versions: gcc 12-
// rule: The code is valid GNU C.
// seen: gcc-12 -O0 cannot compile it: exit status 1: internal compiler error: maximum number of generated reload insns per insn achieved (90)
typedef float v2f __attribute__((vector_size(8)));
struct s1 { long m0[0]; v2f m1[2]; };
struct s1 f(void);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-d3def1d71f
// kind: divergence
// parties: gcc-15 -O0; clang-23 -O0
// sign: clang:stack gcc:stack
// culprit: 10
// title: under-aligned HFA of one member on the stack: GCC aligns it to 8 bytes, Clang -O0 to 16
// versions: gcc 12-, clang 14-
// rule: AAPCS64 C.4 goes by the natural alignment of the aggregate. At -O0 Clang aligns it as the
// rule: member.
// seen: gcc-15 -O0 calls clang-23 -O0: argument 10 (struct s1), field .m0[0]: expected 49 4a 4b 4c, received 51 52 53 54
// seen: gcc-15 -O0 reads argument 10 (struct s1): bytes 0..15 at sp+8
// seen: clang-23 -O0 reads argument 10 (struct s1): bytes 0..15 at sp+16
typedef float v4f __attribute__((vector_size(16)));
struct __attribute__((packed)) s1 { v4f m0; };
void f(double, double, double, double, double, double, double, double, double, struct s1);

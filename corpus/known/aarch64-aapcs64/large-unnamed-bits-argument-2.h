// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-0f655f9502
// kind: convention
// parties: gcc-15 -O0; clang-22 -O2
// sign: clang:out-of-bounds gcc:out-of-bounds
// title: large struct of only unnamed bits: GCC passes it by reference, Clang not at all
// versions: gcc 12-, clang 14-
// rule: AAPCS64 B.4 passes a composite of more than 16 bytes by reference. Clang takes the struct
// rule: for empty, so GCC follows an address that was never passed.
// seen: clang-22 -O2 calls gcc-15 -O0: a byte next to an argument or the result was touched
typedef float v8f __attribute__((vector_size(32)));
struct s1 { long : 2; };
struct s2 { struct s1 m0[3]; };
void f(v8f, struct s2);

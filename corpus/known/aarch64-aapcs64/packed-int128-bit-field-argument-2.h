// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-f030a86ea6
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:stack
// culprit: 10
// title: packed bit-field of __int128: GCC aligns the argument to 16 bytes, Clang to 8
// versions: gcc 12, clang 14-
// rule: AAPCS64 B.6 goes by the alignment of the members. GCC also counts the type of a packed
// rule: bit-field.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 10 (struct s0), field .m0: expected 09, received 25
// seen: gcc-12 -O0 reads argument 10 (struct s0): byte 0 at sp+16
// seen: clang-22 -O0 reads argument 10 (struct s0): byte 0 at sp+8
struct __attribute__((packed)) s0 { __int128 m0 : 6; };
void f(long, long, long, long, long, long, long, long, long, struct s0);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-f030a86ea6
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// culprit: 2
// title: packed bit-field of __int128: GCC aligns the argument to 16 bytes, Clang to 8
// versions: gcc 12, clang 14-
// rule: AAPCS64 B.6 goes by the alignment of the members. GCC also counts the type of a packed
// rule: bit-field.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 2 (struct s0), field .m1: expected 09 0a 0b 0c 0d 0e 0f 10, received ac 00 00 55 00 00 00 d0
// seen: gcc-12 -O0 reads argument 2 (struct s0): bytes 1..7 in x2+1, byte 8 in x3
// seen: clang-22 -O0 reads argument 2 (struct s0): bytes 1..7 in x1+1, byte 8 in x2
struct __attribute__((packed)) s0 { __int128 : 4; long m1; };
void f(long, struct s0);

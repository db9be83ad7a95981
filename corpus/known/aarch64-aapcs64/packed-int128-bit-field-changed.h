// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-30908b4623
// kind: divergence
// parties: gcc-12 -O0; gcc-15 -O0
// sign: gcc:gpr gcc:gpr
// culprit: 2
// title: packed bit-field of __int128: GCC 12 aligns the argument to 16 bytes, later versions to 8
// versions: gcc 12-
// rule: AAPCS64 B.6 goes by the alignment of the members. GCC 13.1 stopped counting the type of a
// rule: packed bit-field.
// seen: gcc-12 -O0 calls gcc-15 -O0: argument 2 (struct s0), field .m0: expected 09 0a 0b 0c 0d 0e 0f 10, received 38 ba 00 00 55 00 00 00
// seen: gcc-12 -O0 reads argument 2 (struct s0): bytes 0..7 in x2
// seen: gcc-15 -O0 reads argument 2 (struct s0): bytes 0..7 in x1
struct s0 { long m0; __int128 : 8 __attribute__((packed)); };
void f(long, struct s0);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-04988b90fd
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 2
// title: GCC's va_arg misses a packed bit-field of __int128
// versions: gcc 12
// rule: AAPCS64 C.10 goes by the natural alignment. GCC's caller and its va_arg work it out differently.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 2 (struct s0), field .m0: expected 09, received 88
// seen: gcc-12 -O0 writes argument 2 (struct s0): byte 0 in x1
// seen: gcc-12 -O0 reads argument 2 (struct s0): byte 0 in x2
struct __attribute__((packed)) s0 { __int128 m0 : 8; };
void f(long, ..., struct s0);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-04988b90fd
// kind: self
// parties: gcc-12 -O0
// sign: gcc:misreads
// culprit: 3
// title: GCC's va_arg misses a packed bit-field of __int128
// versions: gcc 12
// rule: AAPCS64 C.10 goes by the natural alignment. GCC's caller and its va_arg work it out differently.
// seen: gcc-12 -O0 calls gcc-12 -O0: argument 3 (long): expected 09 0a 0b 0c 0d 0e 0f 10, received c8 b2 00 00 55 00 00 00
// seen: gcc-12 -O0 writes argument 3 (long): bytes 0..7 in x2
// seen: gcc-12 -O0 reads argument 3 (long): bytes 0..7 in x3
struct __attribute__((packed)) s0 { __int128 : 8; };
void f(long, ..., struct s0, long);

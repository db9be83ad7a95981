// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-cec03af87e
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: compiler:gpr libffi-closure:gpr
// culprit: 2
// title: libffi closure: a struct aligned to 16 bytes does not start at an even register
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: argument 2 (struct s0), field .m0: expected 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18, received 88 b1 00 00 55 00 00 00 09 0a 0b 0c 0d 0e 0f 10
// seen: gcc-12 -O0 reads argument 2 (struct s0): bytes 0..7 in x2, bytes 8..15 in x3
// seen: libffi-3.8.0 closure reads argument 2 (struct s0): bytes 0..7 in x1, bytes 8..15 in x2
struct s0 { __int128 m0; };
void f(long, struct s0);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-1fd79210f0
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: libffi-call:misses-gpr
// culprit: 2
// title: libffi call: a struct aligned to 16 bytes does not start at an even register
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: argument 2 (struct s0), field .m0: expected 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18, received 11 12 13 14 15 16 17 18 a5 a5 a5 a5 a5 a5 a5 a5
// seen: libffi-3.8.0 call writes argument 2 (struct s0): bytes 0..7 in x1, bytes 8..15 in x2
// seen: gcc-12 -O0 reads argument 2 (struct s0): bytes 0..7 in x2, bytes 8..15 in x3
struct s0 { __int128 m0; };
void f(long, struct s0);

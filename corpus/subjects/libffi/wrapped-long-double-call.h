// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-32e552510a
// kind: subject
// parties: gcc-12 -O0; gcc-12 -O2; clang-22 -O0; clang-22 -O2; libffi-3.4 call
// sign: compiler:x87 libffi-call:gpr
// culprit: 0
// title: libffi call: a struct around a long double is not returned in st0
// versions: libffi 3.4-3.8.0
// seen: libffi-3.4 call calls gcc-12 -O0: the result (struct s0), field .m0: expected 01 02 03 04 05 06 07 88 09 0a, received 00 80 46 f6 ff 7f 00 00 b6 b6
// seen: libffi-3.4 call reads the result (struct s0): bytes 0..7 in rax, bytes 8..9 in rdx
// seen: gcc-12 -O0 reads the result (struct s0): bytes 0..9 in st0
struct s0 { long double m0; };
struct s0 f(void);

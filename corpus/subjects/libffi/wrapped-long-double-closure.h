// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-32d5f9d6df
// kind: subject
// parties: gcc-12 -O0; gcc-12 -O2; clang-22 -O0; clang-22 -O2; libffi-3.4 closure
// sign: libffi-closure:misses-x87
// culprit: 0
// title: libffi closure: a struct around a long double is not returned in st0
// versions: libffi 3.4-3.8.0
// seen: gcc-12 -O0 calls libffi-3.4 closure: the result (struct s0), field .m0: expected 01 02 03 04 05 06 07 88 09 0a, received 00 00 00 00 00 00 00 c0 ff ff
// seen: libffi-3.4 closure writes the result (struct s0): bytes 0..7 in rax, bytes 8..9 in rdx
// seen: gcc-12 -O0 reads the result (struct s0): bytes 0..9 in st0
struct s0 { long double m0; };
struct s0 f(void);

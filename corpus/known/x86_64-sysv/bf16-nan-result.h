// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-504cdf78c1
// kind: self
// parties: clang-22 -O0; clang-22 -O2
// sign: clang:misreads
// culprit: 0
// title: Clang quiets a signalling NaN of __bf16
// versions: clang 22
// rule: Whatever the place, the bits must arrive. Clang converts the value to float and back.
// seen: clang-22 -O0 calls clang-22 -O2: the result (struct s0), field .m0: expected 91 7f, received d1 7f
struct s0 { __bf16 m0; __bf16 m1; __bf16 m2; };
struct s0 f(void);

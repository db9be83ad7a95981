// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-f0c69ae03d
// kind: convention
// parties: clang-22 -O0
// sign: clang:out-of-bounds clang:out-of-bounds
// title: Clang reads past a struct that starts with unnamed bits of __int128
// versions: clang 22-
// rule: Whatever the place, no byte outside an argument may be touched.
// seen: clang-22 -O0 calls clang-22 -O0: a byte next to an argument or the result was touched
struct s0 { __int128 : 107; long m1 : 2; };
void f(struct s0);

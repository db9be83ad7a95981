// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-a085d158de
// kind: self
// parties: clang-22 -O0; clang-22 -O2
// sign: clang:misreads
// culprit: 10
// title: Clang -O0 and -O2 align a packed HFA of one member differently on the stack
// versions: clang 19-
// rule: AAPCS64 C.4 aligns it to 8 bytes. At -O0 Clang aligns it as the member.
// seen: clang-22 -O0 calls clang-22 -O2: argument 10 (struct s0), field .m0: expected 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58, received a5 a5 a5 a5 a5 a5 a5 a5 49 4a 4b 4c 4d 4e 4f 50
// seen: clang-22 -O0 writes argument 10 (struct s0): bytes 0..15 at sp+16
// seen: clang-22 -O2 reads argument 10 (struct s0): bytes 0..15 at sp+8
struct s0 { long double m0 __attribute__((packed)); };
void f(double, double, double, double, double, double, double, double, double, struct s0);

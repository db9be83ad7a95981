// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-a085d158de
// kind: self
// parties: clang-22 -O0; clang-22 -O2
// sign: clang:misreads
// culprit: 18
// title: Clang -O0 and -O2 align a packed HFA of one member differently on the stack
// versions: clang 19-
// rule: AAPCS64 C.4 aligns it to 8 bytes. At -O0 Clang aligns it as the member.
// seen: clang-22 -O0 calls clang-22 -O2: argument 18 (struct s1), field .m0[0]: expected 89 8a 8b 8c, received a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 18 (struct s1): bytes 0..15 at sp+16
// seen: clang-22 -O2 reads argument 18 (struct s1): bytes 0..15 at sp+8
typedef float v4f __attribute__((vector_size(16)));
struct s1 { v4f m0 __attribute__((packed)); };
void f(long, long, long, long, long, double, double, double, long, double, double, double, double, long, long, double, long, struct s1);

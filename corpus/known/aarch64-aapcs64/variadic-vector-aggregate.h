// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-528cd4eb4f
// kind: self
// parties: gcc-12 -O0; gcc-12 -O2
// sign: gcc:misreads
// culprit: 2
// title: GCC -O2 loses an HVA in va_arg
// versions: gcc 12-
// rule: AAPCS64 C.2 passes an HVA in V registers, named or not. GCC reads it rightly at -O0, and
// rule: with -fno-strict-aliasing.
// seen: gcc-12 -O0 calls gcc-12 -O2: argument 2 (struct s1), field .m0[0]: expected 09 0a 0b 0c, received a5 a5 a5 a5
// seen: gcc-12 -O0 writes argument 2 (struct s1): bytes 0..15 in v0, bytes 16..31 in v1
// seen: gcc-12 -O2 reads argument 2 (struct s1): bytes 0..31 lost
typedef float v4f __attribute__((vector_size(16)));
struct s1 { v4f m0; v4f m1; };
void f(long, ..., struct s1);

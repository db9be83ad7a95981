// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-9f71540359
// kind: self
// parties: clang-22 -O0; clang-22 -O2
// sign: clang:misreads
// culprit: 2
// title: Clang's two code generators pass an HVA of 1 x __int128 differently
// versions: clang 14-
// rule: AAPCS64 C.2 puts each member of an HVA in a V register. LLVM takes 1 x __int128 for an
// rule: integer.
// seen: clang-22 -O0 calls clang-22 -O2: argument 2 (struct s2), field .m0[0]: expected 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18, received 41 42 43 44 45 46 47 48 f0 1f df 04 55 00 00 00
// seen: clang-22 -O0 writes argument 2 (struct s2): bytes 0..7 in x1, bytes 8..15 in x2, bytes 16..23 in x3, bytes 24..31 in x4, bytes 32..39 in x5, bytes 40..47 in x6, bytes 48..55 in x7, bytes 56..63 at sp+0
// seen: clang-22 -O2 reads argument 2 (struct s2): bytes 0..63 at sp+0
typedef __int128 v1q __attribute__((vector_size(16)));
typedef float v4f __attribute__((vector_size(16)));
struct s2 { v1q m0; v4f m1[3]; };
void f(long, struct s2);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-a6467eaeea
// kind: self
// parties: clang-22 -O0; clang-22 -O2
// sign: clang:misreads
// culprit: 2
// title: Clang -O0 and -O2 pass an HVA of 1 x __int128 differently
// versions: clang 14-
// rule: AAPCS64 C.1 and C.2 put a 16-byte vector, and each member of an HVA, in a V register. LLVM
// rule: takes 1 x __int128 for an integer. At -O0 it starts at an even register, and at -O2 it
// rule: does not.
// seen: clang-22 -O0 calls clang-22 -O2: argument 2 (struct s1), field .m0[0]: expected 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18, received 00 50 0e 04 55 00 00 00 09 0a 0b 0c 0d 0e 0f 10
// seen: clang-22 -O0 writes argument 2 (struct s1): bytes 0..7 in x2, bytes 8..15 in x3
// seen: clang-22 -O2 reads argument 2 (struct s1): bytes 0..7 in x1, bytes 8..15 in x2
typedef __int128 v1q __attribute__((vector_size(16)));
struct s1 { v1q m0; };
void f(long, struct s1);

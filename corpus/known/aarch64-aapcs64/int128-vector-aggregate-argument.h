// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-b351638b25
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 1
// title: HVA argument of 1 x __int128: GCC in V registers, Clang in GPRs
// versions: gcc 12-, clang 14-
// rule: AAPCS64 C.1 and C.2 put a 16-byte vector, and each member of an HVA, in a V register. LLVM
// rule: takes 1 x __int128 for an integer.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s1), field .m0[0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received 68 6c 00 00 55 00 00 00 00 50 0e 04 55 00 00 00
// seen: gcc-12 -O0 reads argument 1 (struct s1): bytes 0..15 in v0
// seen: clang-22 -O0 reads argument 1 (struct s1): bytes 0..7 in x0, bytes 8..15 in x1
typedef __int128 v1q __attribute__((vector_size(16)));
struct s1 { v1q m0; };
void f(struct s1);

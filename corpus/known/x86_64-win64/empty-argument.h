// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-b6fde279ad
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:stack gcc:stack
// other-signs: clang:reference gcc:reference
// culprit: 6
// title: struct of only unnamed bits: Clang gives it a stack slot, GCC none
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention gives every argument one position.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 6 (long): expected 21 22 23 24 25 26 27 28, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 6 (long): bytes 0..7 at sp+32
// seen: clang-22 -O0 reads argument 6 (long): bytes 0..7 at sp+40
struct s0 { long : 4; };
void f(long, long, long, long, struct s0, long);

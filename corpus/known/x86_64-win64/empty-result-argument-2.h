// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-ed8b3d169e
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:gpr
// culprit: 1
// title: empty result: Clang passes a hidden pointer, GCC none
// versions: gcc 12-, clang 14-
// rule: Microsoft's convention has no struct without a value.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (long): expected 01 02 03 04 05 06 07 08, received 68 fa 55 55 55 55 00 00
// seen: gcc-12 -O0 reads argument 1 (long): bytes 0..7 in rcx
// seen: clang-22 -O0 reads argument 1 (long): bytes 0..7 in rdx
struct s0 { long : 0; };
struct s0 f(long);

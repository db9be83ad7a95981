// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-6bc7efff29
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:stack gcc:stack
// culprit: 2
// title: argument of only unnamed bits in memory: Clang gives it a stack slot, GCC none
// versions: gcc 12-, clang 14-
// rule: psABI 3.2.3 passes a struct of this size in memory. GCC gives no stack to a struct without
// rule: a value.
// seen: gcc-16 -O0 calls clang-22 -O0: argument 2 (long double): expected 01 02 03 04 05 06 07 88 09 0a, received 00 10 d5 f5 ff 7f 00 00 d6 36
// seen: gcc-16 -O0 reads argument 2 (long double): bytes 0..9 at sp+0
// seen: clang-22 -O0 reads argument 2 (long double): bytes 0..9 at sp+32
struct __attribute__((aligned(32))) s0 { long : 8; };
void f(struct s0, long double);

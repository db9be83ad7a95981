// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-89c85bddac
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: libffi-call:misses-reference
// culprit: 10
// title: libffi call: the address of a copy is over-aligned on the stack
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: the call crashed (Segmentation fault)
// seen: libffi-3.8.0 call writes argument 10 (struct s0): by reference at sp+16
// seen: gcc-12 -O0 reads argument 10 (struct s0): by reference at sp+8
struct s0 { long m0; __int128 m1; };
void f(long, long, long, long, long, long, long, long, long, struct s0);

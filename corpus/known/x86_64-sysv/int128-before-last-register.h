// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-c526e765af
// kind: divergence
// parties: gcc-12 -O0; clang-19 -O0
// sign: clang:stack gcc:gpr
// culprit: 7
// title: Clang 19 leaves r9 unused after an __int128 that does not fit
// versions: gcc 12-, clang 19
// rule: psABI 3.2.3 takes back the registers of an argument that goes on the stack.
// seen: gcc-12 -O0 calls clang-19 -O0: argument 7 (long): expected 39 3a 3b 3c 3d 3e 3f 40, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 reads argument 7 (long): bytes 0..7 in r9
// seen: clang-19 -O0 reads argument 7 (long): bytes 0..7 at sp+16
void f(long, long, long, long, long, __int128, long);

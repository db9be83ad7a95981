// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-6310a287a9
// kind: divergence
// parties: gcc-16 -O0; clang-22 -O0
// sign: clang:vector gcc:vector
// culprit: 2
// title: _Complex _Float16 before an eightbyte of padding: GCC gives the padding a register
// versions: gcc 12-, clang 19-
// rule: psABI 3.2.3 leaves an eightbyte without fields NO_CLASS. GCC makes it SSE if a complex
// rule: number starts inside the one before.
// seen: gcc-16 -O0 calls clang-22 -O0: argument 2 (double): expected 06 07 08 09 0a 0b 0c 0d, received d0 d0 00 00 00 00 00 00
// seen: gcc-16 -O0 reads argument 2 (double): bytes 0..7 in xmm1
// seen: clang-22 -O0 reads argument 2 (double): bytes 0..7 in xmm0
struct s1 { __int128 m0 : 8; _Complex _Float16 m1; };
void f(struct s1, double);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-f891199f28
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:gpr
// culprit: 0
// title: GCC drops half of 1 x __int128 in a struct result
// versions: gcc 12-13, clang 14-
// rule: psABI 3.2.3 gives a 16-byte vector classes SSE and SSEUP. Inside an aggregate, GCC
// rule: classifies only the first eightbyte of 1 x __int128.
// seen: gcc-12 -O0 calls clang-22 -O0: the result (struct s1), field .m0[0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received 01 02 03 04 05 06 07 08 b6 b6 b6 b6 b8 b6 b6 b6
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..7 in xmm0, bytes 8..15 in rdx
// seen: clang-22 -O0 reads the result (struct s1): bytes 0..15 in xmm0
typedef __int128 v1q __attribute__((vector_size(16)));
struct __attribute__((packed)) s1 { v1q m0; };
struct s1 f(void);

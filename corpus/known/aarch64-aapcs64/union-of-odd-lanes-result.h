// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-ae40bb44d2
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang drops the tail of a union result whose first member has odd lanes
// versions: clang 14-
// rule: AAPCS64 returns an HVA in whole V registers. Clang keeps only the lanes of the first
// rule: member.
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u2), field .m1[3]: expected 19 1a 1b 1c, received a5 a5 a5 a5
// seen: clang-22 -O0 writes the result (union u2): bytes 0..15 in v0
// seen: clang-22 -O0 reads the result (union u2): bytes 0..11 in v0, bytes 12..15 lost
typedef float v3f __attribute__((ext_vector_type(3)));
typedef float v4f __attribute__((vector_size(16)));
union u2 { v3f m0; v4f m1; };
union u2 f(void);

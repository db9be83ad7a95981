// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-117af20690
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang drops the tail of a union whose first member has odd lanes
// versions: clang 14-
// rule: An HVA travels in whole registers. Clang keeps only the lanes of the first member.
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u2), field .m1[2]: expected 12 13 14 15, received 12 a5 a5 a5
// seen: clang-22 -O0 writes the result (union u2): bytes 0..15 in v0
// seen: clang-22 -O0 reads the result (union u2): bytes 0..8 in v0, bytes 9..15 lost
typedef char v9c __attribute__((ext_vector_type(9)));
typedef float v4f __attribute__((vector_size(16)));
union u2 { v9c m0; v4f m1; };
union u2 f(void);

// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-04d21e4ac0
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang drops the tail of a union whose first member has odd lanes
// versions: clang 14-
// rule: An HVA travels in whole registers. Clang keeps only the lanes of the first member.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (union u2), field .m1[3]: expected 19 1a 1b 1c, received a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 1 (union u2): bytes 0..15 in xmm0
// seen: clang-22 -O0 reads argument 1 (union u2): bytes 0..11 in xmm0, bytes 12..15 lost
typedef float v3f __attribute__((ext_vector_type(3)));
typedef float v4f __attribute__((vector_size(16)));
union u2 { v3f m0; v4f m1; };
void f(union u2);

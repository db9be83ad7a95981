// target: x86_64-vectorcall
// isa: avx
// abifuzz-format: 1
// class: 1-04d21e4ac0
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang drops the tail of a union whose first member has odd lanes
// versions: clang 14-
// rule: An HVA travels in whole registers. Clang keeps only the lanes of the first member.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (union u2), field .m1[4]: expected 23 24 25 26, received 23 24 a5 a5
// seen: clang-22 -O0 writes argument 1 (union u2): bytes 0..31 in ymm0
// seen: clang-22 -O0 reads argument 1 (union u2): bytes 0..17 in ymm0, bytes 18..31 lost
typedef short v9s __attribute__((ext_vector_type(9)));
typedef float v8f __attribute__((vector_size(32)));
union u2 { v9s m0; v8f m1; };
void f(union u2);

// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-3602d5ee2e
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang drops the tail of a union whose first member has odd lanes
// versions: clang 14-
// rule: An HVA travels in whole registers. Clang keeps only the lanes of the first member.
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u2), field .m1[7]: expected 39 3a 3b 3c, received a5 a5 a5 a5
typedef float v7f __attribute__((ext_vector_type(7)));
typedef float v8f __attribute__((vector_size(32)));
union u2 { v7f m0; v8f m1; };
union u2 f(void);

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
// seen: clang-22 -O0 calls clang-22 -O0: the result (union u3), field .m0[3]: expected 0d 0e 0f 10, received a5 a5 a5 a5
// seen: clang-22 -O0 writes the result (union u3): bytes 0..15 in xmm0, bytes 16..31 in xmm1
// seen: clang-22 -O0 reads the result (union u3): bytes 0..11 in xmm0, bytes 12..15 lost, bytes 16..31 in xmm1
typedef float v4f __attribute__((vector_size(16)));
typedef float v3f __attribute__((ext_vector_type(3)));
struct s2 { v3f m0; v4f m1; };
union u3 { v4f m0; struct s2 m1; };
union u3 f(void);

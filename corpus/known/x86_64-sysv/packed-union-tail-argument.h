// target: x86_64-sysv
// isa: avx512
// abifuzz-format: 1
// class: 1-70c95e97e0
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang drops the last bytes of a packed union of a vector and a longer array
// versions: clang 14-
// rule: psABI 3.2.3 passes such a union in memory. Clang puts all but its last bytes in a
// rule: register.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (union u1), field .m1[8]: expected 31 32 33 34, received a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 1 (union u1): bytes 0..31 in ymm0, bytes 32..35 lost
// seen: clang-22 -O0 reads argument 1 (union u1): bytes 0..31 in ymm0, bytes 32..35 lost
typedef float v4f __attribute__((vector_size(16)));
union __attribute__((packed)) u1 { v4f m0; int m1[9]; };
void f(union u1);

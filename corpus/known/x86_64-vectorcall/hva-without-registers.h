// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-5259e20cae
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 2
// title: Clang passes two members of HVAs in xmm5
// versions: clang 19-22
// rule: vectorcall passes an HVA by reference if the registers do not suffice. Clang does not
// rule: count those that LLVM gives to short or split vectors.
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (struct s2), field .m1[0]: expected 51 52 53 54, received 61 62 63 64
// seen: clang-22 -O0 writes argument 2 (struct s2): bytes 0..15 in xmm4, bytes 16..31 lost, bytes 32..47 in xmm5
// seen: clang-22 -O0 reads argument 2 (struct s2): bytes 0..15 in xmm4, bytes 16..31 in xmm5, bytes 32..47 in xmm5
typedef float v16f __attribute__((vector_size(64)));
typedef float v4f __attribute__((vector_size(16)));
struct s2 { v4f m0; v4f m1; v4f m2; };
void f(v16f, struct s2);

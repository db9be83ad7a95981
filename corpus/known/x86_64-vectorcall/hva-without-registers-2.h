// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-5259e20cae
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang passes two members of HVAs in xmm5
// versions: clang 19-22
// rule: vectorcall passes an HVA by reference if the registers do not suffice. Clang does not
// rule: count those that LLVM gives to short or split vectors.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (struct s1), field .m1[4]: expected 51 52 53 54, received 71 72 73 74
// seen: clang-22 -O0 writes argument 1 (struct s1): bytes 0..15 in xmm0, bytes 16..31 in xmm1, bytes 32..47 in xmm2, bytes 48..63 in xmm3, bytes 64..79 in xmm4, bytes 80..95 lost, bytes 96..111 at sp+32, bytes 112..127 in xmm5
// seen: clang-22 -O0 reads argument 1 (struct s1): bytes 0..15 in xmm0, bytes 16..31 in xmm1, bytes 32..47 in xmm2, bytes 48..63 in xmm3, bytes 64..79 in xmm4, bytes 80..95 in xmm5, bytes 96..111 in xmm5, bytes 112..127 in xmm5
typedef float v16f __attribute__((vector_size(64)));
struct s1 { v16f m0; v16f m1; };
void f(struct s1);

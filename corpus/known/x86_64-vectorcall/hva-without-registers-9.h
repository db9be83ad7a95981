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
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (v32f), field [20]: expected 51 52 53 54, received 81 82 83 84
// seen: clang-22 -O0 writes argument 1 (v32f): bytes 0..15 in xmm0, bytes 16..31 in xmm1, bytes 32..47 in xmm2, bytes 48..63 in xmm3, bytes 64..79 in xmm4, bytes 80..95 lost, bytes 96..111 by reference at sp+48, bytes 112..127 by reference at sp+56
// seen: clang-22 -O0 reads argument 1 (v32f): bytes 0..15 in xmm0, bytes 16..31 in xmm1, bytes 32..47 in xmm2, bytes 48..63 in xmm3, bytes 64..79 in xmm4, bytes 80..95 in xmm5, bytes 96..111 by reference at sp+48, bytes 112..127 by reference at sp+56
typedef float v32f __attribute__((vector_size(128)));
struct s1 { double m0; };
void f(v32f, struct s1);

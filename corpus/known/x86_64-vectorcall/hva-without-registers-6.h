// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-5259e20cae
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 3
// title: Clang passes two members of HVAs in xmm5
// versions: clang 19-22
// rule: vectorcall passes an HVA by reference if the registers do not suffice. Clang does not
// rule: count those that LLVM gives to short or split vectors.
// seen: clang-22 -O0 calls clang-22 -O0: argument 3 (double): expected 49 4a 4b 4c 4d 4e 4f 50, received 51 52 53 54 55 56 57 58
// seen: clang-22 -O0 writes argument 3 (double): bytes 0..7 lost
// seen: clang-22 -O0 reads argument 3 (double): bytes 0..7 in xmm5
typedef float v16f __attribute__((vector_size(64)));
struct s1 { double m0; };
void f(double, v16f, double, struct s1);

// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-5259e20cae
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 6
// title: Clang passes two members of HVAs in xmm5
// versions: clang 19-22
// rule: vectorcall passes an HVA by reference if the registers do not suffice. Clang does not
// rule: count those that LLVM gives to short or split vectors.
// seen: clang-22 -O0 calls clang-22 -O0: argument 6 (double): expected 29 2a 2b 2c 2d 2e 2f 30, received 31 32 33 34 35 36 37 38
// seen: clang-22 -O0 writes argument 6 (double): bytes 0..7 lost
// seen: clang-22 -O0 reads argument 6 (double): bytes 0..7 in xmm5
typedef float v2f __attribute__((vector_size(8)));
struct s1 { double m0; };
void f(double, double, v2f, double, double, double, struct s1);

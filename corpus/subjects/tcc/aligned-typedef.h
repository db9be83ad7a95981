// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-bd0ee803b8
// kind: layout
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:layout tcc:layout
// title: tcc: the alignment of a typedef is ignored
// versions: gcc 12, tcc 0.9.27
// seen: the alignment of t0: 16 for gcc-12 -O0, 8 for tcc -O0
typedef long t0 __attribute__((aligned(16)));
void f(t0);

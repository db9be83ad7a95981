// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-77d274c4d7
// kind: layout
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:layout tcc:layout
// title: tcc: an unnamed bit-field aligns a union
// versions: gcc 12, tcc 0.9.27
// seen: the size of union u0: 1 for gcc-12 -O0, 8 for tcc -O0
union u0 { long : 8; };
void f(union u0);

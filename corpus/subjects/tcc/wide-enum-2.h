// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-1eb98727fd
// kind: layout
// parties: gcc-12 -O0; tcc -O0
// sign: gcc:layout tcc:layout
// title: tcc: an enum that needs 64 bits, or is packed, has another size
// versions: gcc 12, tcc 0.9.27
// seen: the size of enum e0: 8 for gcc-12 -O0, 4 for tcc -O0
enum e0 { e0_greatest = 0xffffffffffffffff };
void f(enum e0);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-630a2e15a0
// kind: self
// parties: gcc-12 -O0; gcc-12 -O2
// sign: gcc:crash gcc:crash
// title: GCC -O2 code crashes in va_arg of a union in GPRs that holds a vector
// versions: gcc 12
// rule: psABI 3.5.7 saves GPRs 8 bytes apart, so a value in two of them need not be 16-byte
// rule: aligned there. GCC reads the union from that area with movdqa.
// seen: gcc-12 -O0 calls gcc-12 -O2: the call crashed (Segmentation fault)
typedef float v4f __attribute__((vector_size(16)));
union u1 { v4f m0; int m1[3]; };
void f(long, ..., union u1);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-87e4b8a121
// kind: self
// parties: gcc-12 -O0; gcc-12 -O2
// sign: gcc:crash gcc:crash
// title: GCC -O2 code crashes in va_arg of a union in GPRs that holds an __int128
// versions: gcc 12
// rule: psABI 3.5.7 saves GPRs 8 bytes apart, so a value in two of them need not be 16-byte
// rule: aligned there. GCC reads the union from that area with movdqa.
// seen: gcc-12 -O0 calls gcc-12 -O2: the call crashed (Segmentation fault)
struct s0 { __int128 m0; long m1[]; };
void f(long, ..., struct s0);

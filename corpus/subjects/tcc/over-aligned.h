// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-34b8459e64
// kind: self
// parties: tcc -O0
// sign: tcc:misreads
// culprit: 1
// title: tcc: an over-aligned struct on the stack is read elsewhere than it is written
// versions: tcc 0.9.27
// seen: tcc -O0 calls tcc -O0: argument 1 (struct s0), field .m0: expected 01 02 03 04 05 06 07 08, received d0 d0 d0 d0 d0 d0 d0 d0
// seen: tcc -O0 writes argument 1 (struct s0): bytes 0..7 at sp+0
// seen: tcc -O0 reads argument 1 (struct s0): bytes 0..7 at sp+16
struct s0 { long m0 __attribute__((aligned(32))); };
void f(struct s0);

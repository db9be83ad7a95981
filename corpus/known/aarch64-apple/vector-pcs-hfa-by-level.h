// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-b3270b1525
// kind: self
// parties: clang-22 -O0; clang-22 -O2
// sign: clang:misreads
// culprit: 10
// title: Clang -O0 and -O2 pack HFAs differently on the stack of an aarch64_vector_pcs function
// versions: clang 14-
// rule: AAPCS64 C.3 and C.5 give an HFA on the stack a multiple of 8 bytes. At -O2 Clang packs it
// rule: as Apple's convention does.
// seen: clang-22 -O0 calls clang-22 -O2: argument 10 (struct s0), field .m0: expected 45 46 47 48, received a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 10 (struct s0): bytes 0..3 at sp+8
// seen: clang-22 -O2 reads argument 10 (struct s0): bytes 0..3 at sp+4
struct s0 { float m0; };
__attribute__((aarch64_vector_pcs)) void f(double, double, double, double, double, double, double, double, struct s0, struct s0);

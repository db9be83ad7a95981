// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-a9dc81fd05
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 2
// title: Clang's va_arg misses a struct with a flexible array
// versions: clang 14-
// rule: Microsoft's convention passes a struct of 1, 2, 4 or 8 bytes by value, as Clang's va_arg
// rule: expects. Its caller passes this one by reference.
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (struct s0), field .m0: expected 09 0a 0b 0c 0d 0e 0f 10, received c8 ef 59 f7 ff 7f 00 00
// seen: clang-22 -O0 writes argument 2 (struct s0): by reference in rdx
// seen: clang-22 -O0 reads argument 2 (struct s0): bytes 0..7 in rdx
struct s0 { long m0; long m1[]; };
void f(long, ..., struct s0);

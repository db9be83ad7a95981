// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-f00ef09956
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 2
// title: Clang's va_arg misses a vector
// versions: clang 14-
// rule: Microsoft's convention passes 8 bytes by value and more by one reference, as Clang's
// rule: va_arg expects. Its caller leaves vectors to LLVM, which widens or splits them.
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (v2f), field [0]: expected 09 0a 0b 0c, received c0 ef 59 f7
// seen: clang-22 -O0 writes argument 2 (v2f): by reference in rdx
// seen: clang-22 -O0 reads argument 2 (v2f): bytes 0..7 in rdx
typedef float v2f __attribute__((vector_size(8)));
void f(long, ..., v2f);

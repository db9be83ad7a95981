// target: aarch64-apple
// isa: neon
// abifuzz-format: 1
// class: 1-9a2cc2076f
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 2
// title: Clang's va_arg misses the arguments of an aarch64_vector_pcs function
// versions: clang 14-
// rule: Apple passes variadic arguments on the stack, where va_arg reads them. Under this
// rule: attribute Clang's caller goes by AAPCS64.
// seen: clang-22 -O0 calls clang-22 -O0: argument 2 (long): expected 09 0a 0b 0c 0d 0e 0f 10, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: clang-22 -O0 writes argument 2 (long): bytes 0..7 in x1
// seen: clang-22 -O0 reads argument 2 (long): bytes 0..7 at sp+0
__attribute__((aarch64_vector_pcs)) void f(long, ..., long);

// target: x86_64-win64
// isa: sse2
// abifuzz-format: 1
// class: 1-b4595eaf48
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang quiets a signalling NaN of __bf16
// versions: clang 19-
// rule: Whatever the place, the bits must arrive. Clang converts the value to float and back.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (v4bf), field [1]: expected 99 ff, received d9 ff
typedef __bf16 v4bf __attribute__((vector_size(8)));
void f(v4bf);

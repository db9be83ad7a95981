// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-e20c45a97c
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 1
// title: Clang quiets a signalling NaN of __bf16
// versions: clang 19-
// rule: Whatever the place, the bits must arrive. Clang converts the value to float and back.
// seen: clang-22 -O0 calls clang-22 -O0: argument 1 (__bf16): expected 95 7f, received d5 7f
void f(__bf16);

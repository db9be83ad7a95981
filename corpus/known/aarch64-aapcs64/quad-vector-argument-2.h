// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-11924db40d
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:vector gcc:vector
// culprit: 1
// title: 1 x long double: GCC in two V registers, Clang in one
// versions: gcc 12-, clang 14-
// rule: AAPCS64 C.1 puts a 16-byte vector in one V register.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (v1qf), field [0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received 01 02 03 04 05 06 07 08 00 00 00 00 00 00 00 00
// seen: gcc-12 -O0 reads argument 1 (v1qf): bytes 0..7 in v0, bytes 8..15 in v1
// seen: clang-22 -O0 reads argument 1 (v1qf): bytes 0..15 in v0
typedef __float128 v1qf __attribute__((vector_size(16)));
void f(v1qf);

// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-2702b174a0
// kind: self
// parties: gcc-12 -O0; gcc-12 -O2
// sign: gcc:misreads
// culprit: 2
// title: GCC -O2 loses an HFA in va_arg
// versions: gcc 12-
// rule: AAPCS64 C.2 passes an HFA in V registers, named or not. GCC reads it rightly at -O0.
// seen: gcc-12 -O0 calls gcc-12 -O2: argument 2 (a complex number), field [0]: expected 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18, received a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5
// seen: gcc-12 -O0 writes argument 2 (a complex number): bytes 0..15 in v0, bytes 16..31 in v1
// seen: gcc-12 -O2 reads argument 2 (a complex number): bytes 0..31 lost
void f(long, ..., _Complex __float128);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-47c18436aa
// kind: convention
// parties: gcc-15 -O0
// sign: gcc:extension gcc:extension
// title: GCC does not extend a narrow _BitInt argument to 32 bits
// versions: gcc 14-15
// rule: The psABI leaves the upper bits unspecified, but Clang's callees rely on the extension.
// seen: gcc-15 -O0 calls gcc-15 -O0: a narrow integer was not extended to 32 bits: rdi
void f(_BitInt(4));

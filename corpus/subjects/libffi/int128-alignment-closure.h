// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-89be26377a
// kind: convention
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: compiler:argument-alignment libffi-closure:argument-alignment
// title: libffi closure: a closure gets a misaligned __int128
// versions: libffi 3.7.0-3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: a value arrived at an address unfit for its type
void f(long, __int128);

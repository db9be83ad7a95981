// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-726c50f045
// kind: layout
// parties: gcc-12 -O0; clang-22 -fshort-enums -O0
// sign: clang:layout gcc:layout
// versions: gcc 12, clang 22
// seen: the size of enum e0: 4 for gcc-12 -O0, 2 for clang-22 -fshort-enums -O0
enum e0 { e0_least = -129, e0_greatest = 0 };
void f(enum e0);

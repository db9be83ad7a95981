// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-80e40e75d2
// kind: layout
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:layout gcc:layout
// title: layout of a bit-field with an alignment attribute
// versions: gcc 12-, clang 14-
// rule: No ABI document has attributes on bit-fields or on their types. Each compiler has its own
// rule: test of whether one spans too many units.
// seen: the size of struct s1: 32 for gcc-12 -O0, 16 for clang-22 -O0
typedef long t0 __attribute__((aligned(16)));
struct s1 { int m0; t0 m1 : 2; };
void f(struct s1);

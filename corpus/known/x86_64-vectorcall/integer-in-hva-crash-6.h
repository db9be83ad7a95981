// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-387f6a41d2
// kind: compiler-crash
// parties: clang-22 -O0
// sign: clang:crash
// title: Clang crashes on an HVA that LLVM takes apart into integers
// versions: clang 19-
// rule: The code is valid C. vectorcall passes each member of an HVA in one vector register.
// unsteady: Clang reads past its list of arguments, so what it compiled before decides.
// seen: clang-22 -O0 cannot compile it: exit status 70: error: error in backend: Cannot emit physreg copy instruction
typedef _BitInt(128) v1b128 __attribute__((vector_size(16)));
struct s2 { v1b128 m0; };
void f(struct s2, long);

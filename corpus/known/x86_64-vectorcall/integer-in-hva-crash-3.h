// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-387f6a41d2
// kind: compiler-crash
// parties: clang-22 -O0
// sign: clang:crash
// title: Clang crashes on an HVA that LLVM takes apart into integers
// versions: clang 14-
// rule: The code is valid C. vectorcall passes each member of an HVA in one vector register.
// unsteady: Clang reads past its list of arguments, so what it compiled before decides.
// seen: clang-22 -O0 cannot compile it: exit status 139: error: clang frontend command failed with exit code 139 (use -v to see invocation)
typedef char v17c __attribute__((ext_vector_type(17)));
struct s1 { v17c m0; };
void f(struct s1);

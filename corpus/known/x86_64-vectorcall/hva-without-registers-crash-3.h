// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-0ea22aca5b
// kind: compiler-crash
// parties: clang-23 -O0
// sign: clang:crash
// title: Clang 23 crashes on HVAs that need more registers than are left
// versions: clang 23-
// rule: Microsoft's __vectorcall passes an HVA by reference if too few registers are free. The code
// rule: is valid.
// seen: clang-23 -O0 cannot compile it: signal 11: error: clang frontend command failed due to signal (use -v to see invocation)
typedef float v16f __attribute__((vector_size(64)));
struct s1 { v16f m0[2]; };
void f(struct s1);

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
struct s0 { float m0; float m1; float m2; float m3; };
typedef float v2f __attribute__((vector_size(8)));
void f(double, struct s0, double, v2f);

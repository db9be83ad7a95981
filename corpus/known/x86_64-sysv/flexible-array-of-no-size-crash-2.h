// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-7409925132
// kind: compiler-crash
// parties: clang-22 -O0
// sign: clang:crash
// title: Clang crashes on a struct of no size with a flexible array, once the GPRs are used up
// versions: clang 14-
// rule: The code is valid GNU C. Clang asks LLVM for an integer of no bits.
// seen: clang-22 -O0 cannot compile it: exit status 139: error: clang frontend command failed with exit code 139 (use -v to see invocation)
struct s0 { long m0[0]; long m1[]; };
void f(long, long, long, long, long, long, struct s0);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-2bba14847d
// kind: compiler-crash
// parties: clang-22 -O0
// sign: clang:crash
// title: Clang crashes on an array of empty elements after a float
// versions: clang 14-
// rule: The code is valid GNU C. Clang divides by the size of the element.
// seen: clang-22 -O0 cannot compile it: exit status 136: error: clang frontend command failed with exit code 136 (use -v to see invocation)
struct s0 { };
struct s1 { float m0; struct s0 m1[1]; long m2; };
struct s1 f(void);

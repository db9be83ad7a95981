// target: x86_64-vectorcall
// isa: avx
// abifuzz-format: 1
// class: 1-9bedb8cd19
// kind: self
// parties: clang-23 -O0
// sign: clang:crash clang:crash
// title: Clang 23 code crashes on a result whose typedef lowers its alignment
// versions: clang 23-
// rule: The callee may rely on the alignment of the struct. Clang 23 passes it the address of an
// rule: object that a typedef has aligned less.
// seen: clang-23 -O0 calls clang-23 -O0: the call crashed (Segmentation fault)
typedef long t0 __attribute__((aligned(32)));
struct s1 { t0 m0; };
typedef struct s1 t2 __attribute__((aligned(1)));
t2 f(void);

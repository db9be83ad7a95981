// target: x86_64-vectorcall
// isa: sse2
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
typedef float v4f __attribute__((vector_size(16)));
struct s1 { v4f m0; long m1; };
typedef struct s1 t2 __attribute__((aligned(1)));
t2 f(long, long, long, long, long, long, long, long);

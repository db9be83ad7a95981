// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-9ede2fb6c2
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: libffi-closure:misses-gpr
// culprit: 0
// title: libffi closure: an integer vector below 8 bytes is not classed INTEGER
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: the call crashed (Segmentation fault)
// seen: libffi-3.8.0 closure writes the result (struct s1): by reference in rdi
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..3 in rax
typedef int v1i __attribute__((vector_size(4)));
struct s1 { v1i m0; };
struct s1 f(void);

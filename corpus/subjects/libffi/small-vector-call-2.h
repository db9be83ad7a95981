// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-22d496004a
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: compiler:gpr libffi-call:reference
// culprit: 0
// title: libffi call: an integer vector below 8 bytes is not classed INTEGER
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: the result (struct s1), field .m0[0]: expected 01 02 03 04, received 00 00 00 00
// seen: libffi-3.8.0 call reads the result (struct s1): by reference in rdi
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..3 in rax
typedef int v1i __attribute__((vector_size(4)));
struct s1 { v1i m0; };
struct s1 f(void);

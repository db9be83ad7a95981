// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-bb039b50ff
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 closure
// sign: libffi-closure:misses-reference
// culprit: 0
// title: libffi closure: 1 x double goes in xmm, not in memory
// versions: libffi 3.8.0
// seen: gcc-12 -O0 calls libffi-3.8.0 closure: the result (struct s1), field .m0[0]: expected 01 02 03 04 05 06 07 08, received a5 a5 a5 a5 a5 a5 a5 a5
// seen: libffi-3.8.0 closure writes the result (struct s1): bytes 0..7 in xmm0
// seen: gcc-12 -O0 reads the result (struct s1): by reference in rdi
typedef double v1d __attribute__((vector_size(8)));
struct s1 { v1d m0; };
struct s1 f(void);

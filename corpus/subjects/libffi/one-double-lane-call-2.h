// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-b59f3b1047
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: compiler:reference libffi-call:vector
// culprit: 0
// title: libffi call: 1 x double goes in xmm, not in memory
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: the call crashed (Segmentation fault)
// seen: libffi-3.8.0 call reads the result (struct s1): bytes 0..7 in xmm0
// seen: gcc-12 -O0 reads the result (struct s1): by reference in rdi
typedef double v1d __attribute__((vector_size(8)));
struct s1 { v1d m0; };
struct s1 f(void);

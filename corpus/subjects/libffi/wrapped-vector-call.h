// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-94b1d8d5bf
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: compiler:vector libffi-call:vector
// culprit: 0
// title: libffi call: a struct around a 16-byte vector is returned without its upper half
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: the result (struct s1), field .m0[2]: expected 09 0a 0b 0c, received b6 b6 b6 b6
// seen: libffi-3.8.0 call reads the result (struct s1): bytes 0..7 in xmm0, bytes 8..15 in xmm1
// seen: gcc-12 -O0 reads the result (struct s1): bytes 0..15 in xmm0
typedef float v4f __attribute__((vector_size(16)));
struct s1 { v4f m0; };
struct s1 f(void);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-2c134b55c9
// kind: layout
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: compiler:layout libffi-call:layout
// title: libffi call: a struct with a 32-byte vector is aligned to 16 bytes
// versions: libffi 3.8.0
// seen: the alignment of v8f: 32 for gcc-12 -O0, 16 for libffi-3.8.0 call
typedef float v8f __attribute__((vector_size(32)));
struct s1 { v8f m0; };
struct s1 f(void);

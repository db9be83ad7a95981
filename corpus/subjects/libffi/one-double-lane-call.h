// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-c6d3895a0b
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 call
// sign: libffi-call:misses-stack
// culprit: 1
// title: libffi call: 1 x double goes in xmm, not in memory
// versions: libffi 3.8.0
// seen: libffi-3.8.0 call calls gcc-12 -O0: argument 1 (v1d), field [0]: expected 01 02 03 04 05 06 07 08, received 00 08 00 00 00 00 00 00
// seen: libffi-3.8.0 call writes argument 1 (v1d): bytes 0..7 in xmm0
// seen: gcc-12 -O0 reads argument 1 (v1d): bytes 0..7 at sp+0
typedef double v1d __attribute__((vector_size(8)));
void f(v1d);

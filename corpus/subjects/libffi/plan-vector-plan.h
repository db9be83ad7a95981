// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-0fd96d888c
// kind: subject
// parties: gcc-12 -O0; clang-22 -O0; libffi-3.8.0 plan
// sign: libffi-plan:misses-vector
// culprit: 1
// title: libffi plan: a call plan loses the upper half of a 16-byte vector
// versions: libffi 3.8.0
// seen: libffi-3.8.0 plan calls gcc-12 -O0: argument 1 (v4f), field [2]: expected 09 0a 0b 0c, received a5 a5 a5 a5
// seen: libffi-3.8.0 plan writes argument 1 (v4f): bytes 0..7 in xmm0, bytes 8..15 lost
// seen: gcc-12 -O0 reads argument 1 (v4f): bytes 0..15 in xmm0
typedef float v4f __attribute__((vector_size(16)));
void f(v4f);

// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-6b41fff8aa
// kind: subject
// parties: gcc-12 -O0; gcc-12 -O2; clang-22 -O0; clang-22 -O2; libffi-3.4 call
// sign: libffi-call:misses-vector
// culprit: 1
// title: libffi call: a mixed struct in the last GPR overwrites xmm0
// versions: libffi 3.4
// seen: libffi-3.4 call calls gcc-12 -O0: argument 1 (double): expected 01 02 03 04 05 06 07 08, received 39 3a 3b 3c 3d 3e 3f 40
// seen: libffi-3.4 call writes argument 1 (double): bytes 0..7 lost
// seen: gcc-12 -O0 reads argument 1 (double): bytes 0..7 in xmm0
struct s0 { long m0; double m1; };
void f(double, long, long, long, long, long, struct s0);

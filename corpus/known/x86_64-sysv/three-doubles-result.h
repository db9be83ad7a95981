// target: x86_64-sysv
// isa: sse2
// abifuzz-format: 1
// class: 1-59a3530b0a
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang returns a lane of 3 x double in st0, quieting signalling NaNs
// versions: clang 14-
// rule: The psABI has no rule for this type without AVX. Whatever the place, the bits must arrive,
// rule: and loading a double into st0 changes a signalling NaN.
// seen: clang-22 -O0 calls clang-22 -O0: the result (v3d), field [2]: expected 53 83 0a e2 a5 d3 f5 ff, received 53 83 0a e2 a5 d3 fd ff
// seen: clang-22 -O0 writes the result (v3d): bytes 0..7 in xmm0, bytes 8..15 in xmm1, bytes 16..23 lost
// seen: clang-22 -O0 reads the result (v3d): bytes 0..7 in xmm0, bytes 8..15 in xmm1, bytes 16..22 lost, byte 23 in st0+9
typedef double v3d __attribute__((ext_vector_type(3)));
v3d f(void);

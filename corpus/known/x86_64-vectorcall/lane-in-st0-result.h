// target: x86_64-vectorcall
// isa: sse2
// abifuzz-format: 1
// class: 1-0d653a511b
// kind: self
// parties: clang-22 -O0
// sign: clang:misreads
// culprit: 0
// title: Clang returns a lane in st0, quieting signalling NaNs
// versions: clang 14-
// rule: vectorcall has no rule for this type. Whatever the place, the bits must arrive.
// seen: clang-22 -O0 calls clang-22 -O0: the result (v5f), field [4]: expected 83 92 a3 7f, received 83 92 e3 7f
// seen: clang-22 -O0 writes the result (v5f): bytes 0..3 in xmm0, bytes 4..7 in xmm1, bytes 8..11 in xmm2, bytes 12..15 in xmm3, bytes 16..17 in st0+5, bytes 18..19 lost
// seen: clang-22 -O0 reads the result (v5f): bytes 0..3 in xmm0, bytes 4..7 in xmm1, bytes 8..11 in xmm2, bytes 12..15 in xmm3, bytes 16..18 lost, byte 19 in st0+9
typedef float v5f __attribute__((ext_vector_type(5)));
v5f f(void);

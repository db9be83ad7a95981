/* The sub-group kernels for 16-byte vectors with AVX2, which has shuffles and comparisons that SSE2 lacks. */
#ifdef __x86_64__
#define KERNEL_SET vf_avx2_narrow_kernels
#define BLOCK_BYTES 16
#define CPU_LEVEL CPU_AVX2
#define INSTRUCTIONS __attribute__((target("avx2")))
#include "engine/simd/kernel_set.h"
#endif

/* The sub-group kernels for 32-byte AVX2 vectors. */
#ifdef __x86_64__
#define KERNEL_SET vf_avx2_kernels
#define BLOCK_BYTES 32
#define CPU_LEVEL CPU_AVX2
#define INSTRUCTIONS __attribute__((target("avx2")))
#include "engine/simd/kernel_set.h"
#endif

/* The sub-group kernels for 64-byte AVX-512 vectors. */
#ifdef __x86_64__
#define KERNEL_SET vf_avx512_kernels
#define BLOCK_BYTES 64
#define CPU_LEVEL CPU_AVX512_VBMI
#define INSTRUCTIONS __attribute__((target("avx512f,avx512vl,avx512dq,avx512bw,avx512vbmi")))
#include "engine/simd/kernel_set.h"
#endif

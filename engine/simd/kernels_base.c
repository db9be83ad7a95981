/* The sub-group kernels for 16-byte SSE2 or NEON vectors. */
#define KERNEL_SET vf_base_kernels
#define BLOCK_BYTES 16
#define CPU_LEVEL CPU_BASE
#define INSTRUCTIONS
#include "engine/simd/kernel_set.h"

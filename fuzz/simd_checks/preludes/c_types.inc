typedef _Float16 HALF; typedef _BitInt(16) bit_lanes __attribute__((vector_size(16)));
typedef __bf16 bf16_lanes __attribute__((vector_size(16)));
typedef struct pair aligned_pair __attribute__((aligned(16)));
typedef int aligned_int __attribute__((aligned(8)));

/* Defines the kernel_set KERNEL_SET for BLOCK_BYTES-byte vectors at CPU_LEVEL. INSTRUCTIONS is its target attribute. */
#include "engine/simd/kernels.h"

#define KERNEL static INSTRUCTIONS
#define HELPER [[gnu::always_inline]] static inline INSTRUCTIONS
#define VECTOR(bytes) __attribute__((vector_size(bytes)))
#define PASTE_EXPANDED(a, b, c) a##b##c
#define PASTE(a, b, c) PASTE_EXPANDED(a, b, c)
#define SIZED(name) PASTE(name, _, LANE_BITS)

/* __builtin_shufflevector and __builtin_shuffle both reduce each index modulo the lane count. */
#ifdef __clang__
#define PERMUTE __builtin_shufflevector
#else
#define PERMUTE __builtin_shuffle
#endif

/* Index sequences are literals, because GCC does not constant-fold a copy from a table. */
#define IOTA_2(n) (n), (n) + 1
#define IOTA_4(n) IOTA_2(n), IOTA_2((n) + 2)
#define IOTA_8(n) IOTA_4(n), IOTA_4((n) + 4)
#define IOTA_16(n) IOTA_8(n), IOTA_8((n) + 8)
#define IOTA_32(n) IOTA_16(n), IOTA_16((n) + 16)
#define IOTA_64(n) IOTA_32(n), IOTA_32((n) + 32)
#if BLOCK_BYTES == 16
#define LANE_COUNTS(selector) selector(16, 8, 4, 2)
#elif BLOCK_BYTES == 32
#define LANE_COUNTS(selector) selector(32, 16, 8, 4)
#else
#define LANE_COUNTS(selector) selector(64, 32, 16, 8)
#endif
#define INDICES_8(a, b, c, d) IOTA_##a(0)
#define INDICES_16(a, b, c, d) IOTA_##b(0)
#define INDICES_32(a, b, c, d) IOTA_##c(0)
#define INDICES_64(a, b, c, d) IOTA_##d(0)
#define GROUP_PARAMETER [[maybe_unused]] const struct vffi_subgroup *group

typedef uint64_t word_block VECTOR(BLOCK_BYTES);

HELPER uint64_t reduce_words_by_or(word_block block) {
  typedef uint64_t word_pair VECTOR(16);
#if BLOCK_BYTES == 64
  typedef uint64_t word_quad VECTOR(32);
  word_quad half =
      __builtin_shufflevector(block, block, 0, 1, 2, 3) | __builtin_shufflevector(block, block, 4, 5, 6, 7);
#else
  word_block half = block;
#endif
#if BLOCK_BYTES == 16
  word_pair folded = half;
#else
  word_pair folded = __builtin_shufflevector(half, half, 0, 1) | __builtin_shufflevector(half, half, 2, 3);
#endif
  return (folded | __builtin_shufflevector(folded, folded, 1, 0))[0];
}

#include "engine/simd/float16_arithmetic.h"

/* NOLINTBEGIN(readability-duplicate-include) */
#define LANE_BITS 16 /* included first, because byte_products.h uses the 16-bit kernels */
#include "engine/simd/kernel_template.h"
#define LANE_BITS 8
#include "engine/simd/kernel_template.h"
#define LANE_BITS 32
#include "engine/simd/kernel_template.h"
#define LANE_BITS 64
#include "engine/simd/kernel_template.h"
/* NOLINTEND(readability-duplicate-include) */

const struct kernel_set KERNEL_SET = {BLOCK_BYTES, CPU_LEVEL, {&kernels_8, &kernels_16, &kernels_32, &kernels_64}};

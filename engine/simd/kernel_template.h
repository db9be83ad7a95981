/* Sub-group kernels for lanes of LANE_BITS bits. kernel_set.h includes this file once for each lane size. */
#define LANES (8 * BLOCK_BYTES / LANE_BITS)
#define LANE PASTE(uint, LANE_BITS, _t)
#define BLOCK SIZED(block)
#define SIGNED SIZED(signed_block)
#define ALL_ONES ((LANE)UINT64_MAX)
#define SIGN_BIT ((LANE)((uint64_t)1 << (LANE_BITS - 1)))
#define MAGNITUDE_MASK ((LANE)(SIGN_BIT - 1))

typedef LANE BLOCK VECTOR(BLOCK_BYTES);
typedef PASTE(int, LANE_BITS, _t) SIGNED VECTOR(BLOCK_BYTES);

HELPER BLOCK SIZED(load_block)(const void *from) {
  BLOCK x;
  memcpy(&x, from, sizeof x);
  return x;
}

HELPER BLOCK SIZED(splat_lane)(const void *from) {
  LANE lane;
  memcpy(&lane, from, sizeof lane);
  return (BLOCK){0} + lane;
}

HELPER bool SIZED(store_block)(void *to, BLOCK x) {
  memcpy(to, &x, sizeof x);
  return true;
}

HELPER BLOCK SIZED(get_lane_indices)(void) {
  return (BLOCK){LANE_COUNTS(SIZED(INDICES))};
}

HELPER BLOCK SIZED(select_lanes)(SIGNED condition, BLOCK if_true, BLOCK if_false) {
  return (if_true & (BLOCK)condition) | (if_false & ~(BLOCK)condition);
}

/* ---- Votes and shuffles ---- */

HELPER word_block SIZED(find_false_lanes)(GROUP_PARAMETER, const void *value) {
  return (word_block)((BLOCK)((word_block)SIZED(load_block)(value) & group->truth_mask) == 0);
}

KERNEL bool SIZED(compute_any_vote)(GROUP_PARAMETER, const void *value) {
  return reduce_words_by_or((word_block)SIZED(load_block)(value)) & group->truth_mask;
}

KERNEL bool SIZED(compute_all_vote)(GROUP_PARAMETER, const void *value) {
  return !reduce_words_by_or(SIZED(find_false_lanes)(group, value));
}

/* Sets bit i of `mask` if lane i of `value` is true. Each true lane becomes 1 << i, where i is relative to the lane's
 * 64-bit word if LANES exceeds LANE_BITS. A multiplication then sums the lanes of a word into its top lane. */
KERNEL bool SIZED(compute_ballot)(GROUP_PARAMETER, uint32_t mask[4], const void *value) {
  const size_t lanes = LANES;
  const size_t lanes_per_word = 8 / sizeof(LANE);
  const size_t top_lane_shift = 8 * (8 - sizeof(LANE));
  const uint64_t lane_multiplier = UINT64_MAX / ALL_ONES;
  bool fits_in_lane = lanes <= LANE_BITS;
  BLOCK bit_index = SIZED(get_lane_indices)() & (LANE)((fits_in_lane ? lanes : lanes_per_word) - 1);
  word_block bits = ~SIZED(find_false_lanes)(group, value) & (word_block)(1 << bit_index);
  word_block first_lanes = (word_block){LANE_COUNTS(INDICES_64)} * lanes_per_word;
  uint64_t low = fits_in_lane ? (reduce_words_by_or(bits) * lane_multiplier) >> top_lane_shift
                              : reduce_words_by_or(((bits * lane_multiplier) >> top_lane_shift) << first_lanes);
  memcpy(mask, (uint64_t[2]){low}, 16);
  return true;
}

KERNEL bool SIZED(broadcast_lane)(GROUP_PARAMETER, void *result, const void *value, uint32_t lane) {
  return SIZED(store_block)(result, SIZED(splat_lane)((const char *)value + (lane % LANES * sizeof(LANE))));
}

HELPER BLOCK SIZED(load_source_indices)(const uint32_t *sources) {
  uint32_t wide VECTOR(4 * LANES);
  memcpy(&wide, sources, sizeof wide);
#if LANE_BITS == 8 /* GCC scalarizes a conversion that narrows by more than a factor of 2 */
  typedef uint16_t halved VECTOR(2 * LANES);
  return __builtin_convertvector(__builtin_convertvector(wide, halved), BLOCK);
#else
  return __builtin_convertvector(wide, BLOCK);
#endif
}

KERNEL bool SIZED(shuffle_lanes)(GROUP_PARAMETER, void *result, const void *value, const uint32_t *lanes) {
  return SIZED(store_block)(result, PERMUTE(SIZED(load_block)(value), SIZED(load_source_indices)(lanes)));
}

KERNEL bool SIZED(shuffle_lanes_xor)(GROUP_PARAMETER, void *result, const void *value, const uint32_t *masks) {
  return SIZED(store_block)(
      result, PERMUTE(SIZED(load_block)(value), SIZED(load_source_indices)(masks) ^ SIZED(get_lane_indices)()));
}

KERNEL void SIZED(gather_lanes)(void *result, const void *value, size_t block_count, const uint32_t *sources,
                                size_t index_mask, size_t first) {
  BLOCK from = SIZED(load_source_indices)(sources) ^ ((SIZED(get_lane_indices)() + (LANE)first) & (LANE)index_mask);
  BLOCK x = {0};
  for (size_t i = 0; i < block_count; i++)
    x = SIZED(select_lanes)((SIGNED)(from >= (LANE)(i * LANES)),
                            PERMUTE(SIZED(load_block)((const char *)value + (i * BLOCK_BYTES)), from), x);
  SIZED(store_block)(result, x);
}

/* ---- Reductions and scans ---- */

#define FOR_EACH_SPAN _Pragma("GCC unroll 6") for (int step = 0; step < __builtin_ctz(LANES); step++)
#define SPAN ((LANE)(1 << step))
#define SCAN_KERNEL(name) KERNEL bool SIZED(name)(GROUP_PARAMETER, void *result, const void *value, enum vffi_operation)

/* Returns the operand of one Sklansky scan step on `x`. In each group of 2 * `span` lanes, the upper half gets the last
 * lane of the lower half, so a lane's result depends on neither the lane count nor the vector size. The lower half gets
 * `neutral`, or its own lanes if `is_idempotent` is set. */
HELPER BLOCK SIZED(get_scan_operand)(BLOCK x, LANE span, bool is_idempotent, LANE neutral) {
  BLOCK i = SIZED(get_lane_indices)();
  SIGNED is_upper = (SIGNED)((i & span) != 0);
  BLOCK last = (i ^ (i & span)) | (LANE)(span - 1);
  if (is_idempotent)
    return PERMUTE(x, SIZED(select_lanes)(is_upper, last, i));
  return SIZED(select_lanes)(is_upper, PERMUTE(x, last), (BLOCK){0} + neutral);
}

HELPER BLOCK SIZED(shift_lanes_up)(LANE first, BLOCK x) {
  BLOCK i = SIZED(get_lane_indices)();
  return SIZED(select_lanes)((SIGNED)(i == 0), (BLOCK){first}, PERMUTE(x, i - 1));
}

/* Defines the reduce and scan kernels of operation `name`. `combination` combines the vectors `a` and `b`; `encode`
 * converts lanes before it and `decode` converts back. `identity` is lane 0 of an exclusive scan. */
#define SCAN(name, combination, is_idempotent, neutral, identity, encode, decode)                                      \
  HELPER BLOCK SIZED(combine_##name)(BLOCK a, BLOCK b) {                                                               \
    return (BLOCK)(combination);                                                                                       \
  }                                                                                                                    \
  HELPER BLOCK SIZED(scan_block_##name)(BLOCK lanes) {                                                                 \
    BLOCK x = encode(lanes);                                                                                           \
    FOR_EACH_SPAN x = SIZED(combine_##name)(SIZED(get_scan_operand)(x, SPAN, is_idempotent, neutral), x);              \
    return decode(x);                                                                                                  \
  }                                                                                                                    \
  HELPER LANE SIZED(fold_block_##name)(BLOCK lanes) {                                                                  \
    BLOCK x = encode(lanes);                                                                                           \
    FOR_EACH_SPAN x = SIZED(combine_##name)(x, PERMUTE(x, SIZED(get_lane_indices)() ^ SPAN));                          \
    return decode(x)[0];                                                                                               \
  }                                                                                                                    \
  SCAN_KERNEL(reduce_##name) {                                                                                         \
    memcpy(result, &(LANE){SIZED(fold_block_##name)(SIZED(load_block)(value))}, sizeof(LANE));                         \
    return true;                                                                                                       \
  }                                                                                                                    \
  SCAN_KERNEL(scan_inclusive_##name) {                                                                                 \
    return SIZED(store_block)(result, SIZED(scan_block_##name)(SIZED(load_block)(value)));                             \
  }                                                                                                                    \
  SCAN_KERNEL(scan_exclusive_##name) {                                                                                 \
    return SIZED(store_block)(result,                                                                                  \
                              SIZED(shift_lanes_up)(identity, SIZED(scan_block_##name)(SIZED(load_block)(value))));    \
  }                                                                                                                    \
  SCAN_KERNEL(apply_carry_##name) {                                                                                    \
    BLOCK x = SIZED(combine_##name)(encode(SIZED(splat_lane)(value)), encode(SIZED(load_block)(result)));              \
    return SIZED(store_block)(result, decode(x));                                                                      \
  }

/* C has no vector minimum or maximum operator. Clang provides built-ins, and GCC vectorizes the loop in MIN_MAX. */
#ifdef __clang__
#define MIN_MAX(type, builtin, comparison) __builtin_elementwise_##builtin((type)a, (type)b)
#else
#define MIN_MAX(type, builtin, comparison)                                                                             \
  ({                                                                                                                   \
    type x = (type)a, y = (type)b, z = x;                                                                              \
    for (int i = 0; i < LANES; i++)                                                                                    \
      z[i] = x[i] comparison y[i] ? x[i] : y[i];                                                                       \
    z;                                                                                                                 \
  })
#endif
#define MINIMUM(type) MIN_MAX(type, min, <)
#define MAXIMUM(type) MIN_MAX(type, max, >)

SCAN(add, a + b, false, 0, 0, , )
#if LANE_BITS == 8 && defined(__x86_64__)
#include "engine/simd/byte_products.h"
#else
SCAN(mul, (a * b), false, 1, 1, , )
#endif
SCAN(bit_and, (a & b), true, 0, ALL_ONES, , )
SCAN(bit_or, a | b, true, 0, 0, , )
SCAN(bit_xor, a ^ b, false, 0, 0, , )
SCAN(unsigned_min, MINIMUM(BLOCK), true, 0, ALL_ONES, , )
SCAN(unsigned_max, MAXIMUM(BLOCK), true, 0, 0, , )
SCAN(signed_min, MINIMUM(SIGNED), true, 0, MAGNITUDE_MASK, , )
SCAN(signed_max, MAXIMUM(SIGNED), true, 0, SIGN_BIT, , )

#if LANE_BITS > 8
#if LANE_BITS == 16
#define FRACTION_BITS 10
#define FLOATING_SUM add_or_multiply_halves((half_pairs)a, (half_pairs)b, false)
#define FLOATING_PRODUCT add_or_multiply_halves((half_pairs)a, (half_pairs)b, true)
#else
#if LANE_BITS == 32
#define FRACTION_BITS 23
typedef float SIZED(float_block) VECTOR(BLOCK_BYTES);
#else
#define FRACTION_BITS 52
typedef double SIZED(float_block) VECTOR(BLOCK_BYTES);
#endif
#define FLOATING_SUM ((SIZED(float_block))a + (SIZED(float_block))b)
#define FLOATING_PRODUCT ((SIZED(float_block))a * (SIZED(float_block))b)
#endif
#define INFINITY_BITS ((LANE)(MAGNITUDE_MASK >> FRACTION_BITS << FRACTION_BITS))

HELPER BLOCK SIZED(replace_nan)(BLOCK tested, BLOCK otherwise, LANE replacement) {
  SIGNED is_nan = (SIGNED)(tested & MAGNITUDE_MASK) > (SIGNED)((BLOCK){0} + INFINITY_BITS);
  return SIZED(select_lanes)(is_nan, (BLOCK){0} + replacement, otherwise);
}

HELPER BLOCK SIZED(canonicalize_nan)(BLOCK x) {
  return SIZED(replace_nan)(x, x, INFINITY_BITS | ((LANE)1 << (FRACTION_BITS - 1)));
}

/* Maps floating-point lanes `x` to signed integers in the same order, with -0 below +0. It is its own inverse. */
HELPER BLOCK SIZED(toggle_sortable_encoding)(BLOCK x) {
  return x ^ ((BLOCK)((SIGNED)x < 0) & MAGNITUDE_MASK);
}

/* Maps `x` to an integer sort key. A NaN gets the maximum key (minimum in make_max_key), which decodes to a NaN. */
HELPER BLOCK SIZED(make_min_key)(BLOCK x) {
  return SIZED(replace_nan)(x, SIZED(toggle_sortable_encoding)(x), MAGNITUDE_MASK);
}

HELPER BLOCK SIZED(make_max_key)(BLOCK x) {
  return SIZED(replace_nan)(x, SIZED(toggle_sortable_encoding)(x), SIGN_BIT);
}

HELPER BLOCK SIZED(decode_key)(BLOCK key) {
  return SIZED(canonicalize_nan)(SIZED(toggle_sortable_encoding)(key));
}

#define ONE_BITS ((INFINITY_BITS >> 1) & INFINITY_BITS)
SCAN(floating_add, FLOATING_SUM, false, SIGN_BIT, 0, , SIZED(canonicalize_nan))
SCAN(floating_mul, FLOATING_PRODUCT, false, ONE_BITS, ONE_BITS, , SIZED(canonicalize_nan))
SCAN(floating_min, MINIMUM(SIGNED), true, 0, INFINITY_BITS, SIZED(make_min_key), SIZED(decode_key))
SCAN(floating_max, MAXIMUM(SIGNED), true, 0, SIGN_BIT | INFINITY_BITS, SIZED(make_max_key), SIZED(decode_key))
#endif

#define FORMS(name)                                                                                                    \
  {SIZED(reduce_##name), SIZED(scan_inclusive_##name), SIZED(scan_exclusive_##name), SIZED(apply_carry_##name)}
#define ARITHMETIC(sum, min, max, product)                                                                             \
  [VFFI_ADD] = FORMS(sum), [VFFI_MIN] = FORMS(min), [VFFI_MAX] = FORMS(max), [VFFI_MUL] = FORMS(product)
#define BITWISE [VFFI_AND] = FORMS(bit_and), [VFFI_OR] = FORMS(bit_or), [VFFI_XOR] = FORMS(bit_xor)

static const struct lane_kernels SIZED(kernels) = {
    .functions = {SIZED(compute_any_vote), SIZED(compute_all_vote), SIZED(compute_ballot), SIZED(broadcast_lane),
                  SIZED(shuffle_lanes), SIZED(shuffle_lanes_xor)},
    .gather = SIZED(gather_lanes),
    .scans[UNSIGNED_LANES] = {ARITHMETIC(add, unsigned_min, unsigned_max, mul), BITWISE},
    .scans[SIGNED_LANES] = {ARITHMETIC(add, signed_min, signed_max, mul), BITWISE},
#if LANE_BITS > 8
    .scans[FLOATING_LANES] = {ARITHMETIC(floating_add, floating_min, floating_max, floating_mul)},
#endif
};

#undef LANE_BITS
#undef FRACTION_BITS
#undef FLOATING_SUM
#undef FLOATING_PRODUCT

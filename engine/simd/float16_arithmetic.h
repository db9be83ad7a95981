/* Software _Float16 arithmetic for kernel_set.h. A float has more than twice the precision of _Float16, so rounding a
 * float sum or product to _Float16 gives the correctly rounded result. */
#pragma once

typedef float float_block VECTOR(BLOCK_BYTES);
typedef int32_t float_bits VECTOR(BLOCK_BYTES);
typedef uint32_t half_pairs VECTOR(BLOCK_BYTES);

constexpr int32_t EXTRA_FRACTION_BITS = 23 - 10;
constexpr int32_t REBIAS = (127 - 15) << 23;
/* Bit patterns in IEEE 754 binary32 format. */
constexpr int32_t MIN_NORMAL_HALF = (127 - 14) << 23;
constexpr int32_t HALF_OVERFLOW_THRESHOLD = (127 + 16) << 23;
constexpr int32_t FLOAT_INFINITY = 0xff << 23;

HELPER float_bits select_bits(float_bits condition, float_bits if_true, float_bits if_false) {
  return (if_true & condition) | (if_false & ~condition);
}

/* Converts the low _Float16 of each pair to float. */
HELPER float_block convert_halves_to_floats(half_pairs pairs) {
  float_bits normal = (float_bits)((pairs & 0x7fff) << EXTRA_FRACTION_BITS) + REBIAS;
  float_block subnormal = (float_block)(normal + (1 << 23)) - 0x1p-14F;
  float_bits magnitude = select_bits(normal < MIN_NORMAL_HALF, (float_bits)subnormal, normal) |
                         ((normal >= HALF_OVERFLOW_THRESHOLD) & FLOAT_INFINITY);
  return (float_block)((half_pairs)magnitude | ((pairs & 0x8000) << 16));
}

HELPER half_pairs convert_floats_to_halves(float_block value) {
  float_bits magnitude = (float_bits)value & INT32_MAX;
  float_bits rounding_bias = 0xfff + ((magnitude >> EXTRA_FRACTION_BITS) & 1);
  float_bits normal = (magnitude - REBIAS + rounding_bias) >> EXTRA_FRACTION_BITS;
  /* The ulp of 0.5F equals the ulp of a subnormal _Float16, so the addition rounds correctly. */
  float_bits subnormal = (float_bits)((float_block)magnitude + 0.5F) & 0x7ff;
  float_bits infinity_or_nan = 0x7c00 | ((magnitude > FLOAT_INFINITY) & 0x200);
  float_bits bits = select_bits(magnitude >= HALF_OVERFLOW_THRESHOLD, infinity_or_nan,
                                select_bits(magnitude < MIN_NORMAL_HALF, subnormal, normal));
  return (half_pairs)bits | (((half_pairs)value >> 16) & 0x8000);
}

/* Adds or, if `is_product`, multiplies the _Float16 lanes of `a` and `b`. Too large to inline in each scan step. */
[[gnu::noinline]] KERNEL half_pairs add_or_multiply_halves(half_pairs a, half_pairs b, bool is_product) {
  float_block low[] = {convert_halves_to_floats(a), convert_halves_to_floats(b)};
  float_block high[] = {convert_halves_to_floats(a >> 16), convert_halves_to_floats(b >> 16)};
  return convert_floats_to_halves(is_product ? low[0] * low[1] : low[0] + low[1]) |
         (convert_floats_to_halves(is_product ? high[0] * high[1] : high[0] + high[1]) << 16);
}

#include "oracles/runner/values.h"

#include "engine/base/hash.h"
#include "oracles/runner/bytes.h"

typedef unsigned __int128 uint128;

static uint128 get_low_bit_mask(size_t bit_count) {
  return bit_count >= 128 ? ~(uint128)0 : ((uint128)1 << bit_count) - 1;
}

enum float_edge { SIGNALLING_NAN, QUIET_NAN, INFINITE, ZERO, MIN_SUBNORMAL, MAX_SUBNORMAL, MAX_FINITE, EDGE_COUNT };

static uint128 generate_float_edge_value(const struct leaf *leaf, enum float_edge edge, uint64_t random) {
  static const uint8_t significand_bits[] = {[2] = 10, [4] = 23, [8] = 52, [10] = 64, [16] = 112};
  uint128 magnitude = get_low_bit_mask(8 * (size_t)leaf->size) >> 1;
  uint128 significand = get_low_bit_mask(leaf->format == LEAF_BFLOAT ? 7 : significand_bits[leaf->size]);
  uint128 fraction = significand >> (leaf->format == LEAF_X87);
  uint128 infinity = magnitude & ~significand;
  uint128 payload = ((random >> 8) & (fraction >> 1)) | 1;
  const uint128 magnitudes[EDGE_COUNT] = {
      [SIGNALLING_NAN] = infinity | payload,
      [QUIET_NAN] = infinity | (fraction ^ (fraction >> 1)) | payload,
      [INFINITE] = infinity,
      [MIN_SUBNORMAL] = 1,
      [MAX_SUBNORMAL] = fraction,
      [MAX_FINITE] = infinity - 1,
  };
  return magnitudes[edge] | (random >> 63 ? ~magnitude : 0);
}

static uint128 generate_integer_edge_value(size_t size, uint64_t random) {
  uint128 max_signed = get_low_bit_mask(8 * size) >> 1;
  const uint128 edges[] = {0, 1, ~(uint128)0, max_signed, ~max_signed};
  return edges[random % COUNT_OF(edges)];
}

/* Returns the bits of `leaf` in `set`. `position`, the byte size of all earlier leaves, is for VALUES_POSITION. */
static uint128 generate_leaf_value(const struct leaf *leaf, enum value_set set, uint64_t random, size_t position) {
  bool is_float = leaf->format >= LEAF_IEEE;
  uint128 value = 0;
  switch (set) {
  case VALUES_POSITION:
    for (size_t i = get_min_size(leaf->size, sizeof value); i--;)
      value = (value << 8) | (((position + i) % 251) + 1);
    return value;
  case VALUES_RANDOM:
  case VALUES_INVERTED:
    value = leaf->size > 8 ? ((uint128)combine_hash(random, 0) << 64) | random : random;
    return set == VALUES_RANDOM ? value : ~value;
  case VALUES_EDGES:
    return is_float ? generate_float_edge_value(leaf, random % EDGE_COUNT, random)
                    : generate_integer_edge_value(leaf->size, random);
  default:
    return is_float ? generate_float_edge_value(leaf, SIGNALLING_NAN, random) : ~(uint128)0;
  }
}

/* Avoids trap representations: a _Bool is 0 or 1, and the x87 integer bit is set iff the exponent is nonzero. */
static uint128 canonicalize_value(const struct leaf *leaf, uint128 value) {
  if (leaf->format == LEAF_BOOL)
    return value & 1;
  if (leaf->format != LEAF_X87)
    return value;
  uint128 integer_bit = (uint128)1 << 63;
  return (value >> 64) & 0x7fff ? value | integer_bit : value & ~integer_bit;
}

void fill_values(uint8_t *buffer, const struct shape *shape, enum value_set set, uint64_t seed) {
  memset(buffer, 0xd0 + (int)set, shape->size);
  size_t position = 0;
  for (size_t i = 0; i < shape->leaf_count; i++) {
    const struct leaf *leaf = &shape->leaves[i];
    uint128 value = canonicalize_value(leaf, generate_leaf_value(leaf, set, combine_hash(seed, i), position));
    uint8_t *bytes = buffer + leaf->offset;
    if (!leaf->bit_field_mask)
      copy_bytes(bytes, (const uint8_t *)&value, get_min_size(leaf->size, sizeof value));
    for (size_t k = 0; leaf->bit_field_mask && k < leaf->size; k++)
      bytes[k] ^= (bytes[k] ^ (uint8_t)(value >> (8 * (k % sizeof value)))) & leaf->bit_field_mask[k];
    position += leaf->size;
  }
}

uint64_t hash_values(uint64_t digest, const uint8_t *buffer, const struct shape *shape) {
  for (size_t i = 0; i < shape->leaf_count; i++)
    for (size_t k = 0; k < shape->leaves[i].size; k++)
      digest = combine_hash(digest, buffer[shape->leaves[i].offset + k] & get_leaf_mask(&shape->leaves[i], k));
  return digest;
}

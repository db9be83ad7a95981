/* The shape of a call: which bits of its values are not padding, according to one party's layout. A value buffer holds
 * the result and then the arguments, each at a multiple of 8 bytes. */
#pragma once

#include "oracles/runner/party.h"

enum leaf_format : uint8_t { LEAF_BOOL, LEAF_INTEGER, LEAF_IEEE, LEAF_BFLOAT, LEAF_X87 };

struct leaf {
  uint32_t offset; /* in bytes, from the start of call_state.sent */
  uint8_t size;
  enum leaf_format format;
  uint8_t unused_bits;           /* the number of padding bits in the top byte of a _BitInt */
  const uint8_t *bit_field_mask; /* nullptr unless it is a bit-field */
};

struct value_shape {
  const struct vffi_type *type;
  size_t offset, size, align;
  size_t underlying_align; /* the alignment of `type` without a typedef's alignment attribute */
  size_t first_leaf;
};

/* A shape owns `values`, `leaves` and `mask`. */
struct shape {
  size_t value_count, leaf_count, size;
  struct value_shape *values; /* followed by a sentinel whose `first_leaf` is `leaf_count` */
  struct leaf *leaves;
  uint8_t *mask; /* `size` bytes in which every non-padding bit is set */
};

/* Builds `shape` from the layout of `endpoint`. Returns false above MAX_CALL_BYTES. Call free_shape in either case. */
[[nodiscard]] bool init_shape(struct shape *shape, const struct test_signature *test, const struct endpoint *endpoint);
void free_shape(struct shape *shape);

static inline uint8_t get_leaf_mask(const struct leaf *leaf, size_t byte_index) {
  if (leaf->bit_field_mask)
    return leaf->bit_field_mask[byte_index];
  return byte_index + 1 == leaf->size ? 0xff >> leaf->unused_bits : 0xff;
}

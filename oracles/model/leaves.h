/* Indexes the leaves of a type. A leaf is a scalar, a lane, a part of a complex number, a named bit-field, or 128 bits
 * of a wider integer. Leaves are in declaration order, including every member of a union. Thread-safe; libc only. */
#pragma once

#include <stdio.h>

#include "vffi.h"

static inline size_t count_integer_leaves(size_t bit_width) {
  return (bit_width + 127) / 128;
}

/* Returns the leaf count of `type`, at most MAX_CALL_BYTES + 1. An SVE type, never a member or element, counts as 1. */
size_t count_leaves(const struct vffi_type *type);
/* Prints the designator of leaf `leaf_index` of `type`, such as ".m1[2]", or nothing if `type` is a scalar. */
void print_leaf_path(FILE *out, const struct vffi_type *type, size_t leaf_index);
void print_member_name(FILE *out, const struct vffi_type *record, size_t member_index);

/* Prints type descriptions as C with canonical names: types are numbered in order of first use, and member i is `m<i>`.
 * A name prefix lets many signatures share one translation unit. An initialized table is read-only. */
#pragma once

#include <stdio.h>

#include "vffi.h"

/* The distinct types of a signature in dependency order, excluding scalars and plain arrays. */
struct type_table {
  const struct vffi_type **types;
  size_t count;
  uint32_t *buckets; /* open-addressing hash table of indices into `types`, plus 1; 0 is empty */
  size_t bucket_count;
  const char *prefix;
};

/* Returns false if allocation fails. `table` borrows `prefix` and the types of `signature`. */
[[nodiscard]] bool vf_init_type_table(struct type_table *table, const struct vffi_signature *signature,
                                      const char *prefix);
void vf_free_type_table(struct type_table *table);
size_t vf_get_type_index(const struct type_table *table, const struct vffi_type *type);

void vf_print_definitions(FILE *out, const struct type_table *table);
void vf_print_prototype(FILE *out, const struct type_table *table, const struct vffi_signature *signature);
/* Prints the name of `type`. is_plain_array(type) must be false. */
void vf_print_type(FILE *out, const struct type_table *table, const struct vffi_type *type);

/* Whether `type` is an array without an aligned typedef. Such a type has no name. */
static inline bool is_plain_array(const struct vffi_type *type) {
  return type->kind == VFFI_ARRAY && !type->underlying;
}

/* A mutable copy of a signature's result and argument types, for the shrinker and the mutator. A builder owns no
 * memory: the signatures that it builds belong to `types`. Value index 0 is the result. Not thread-safe. */
#pragma once

#include "engine/introspection.h"

struct signature_builder {
  struct vffi_types *types;
  size_t argument_count;
  size_t named_count;
  bool is_variadic;
  unsigned convention;
  const struct vffi_type *values[VFFI_MAX_PARAMS + 1];
};

void init_signature_builder(struct signature_builder *builder, struct vffi_types *types,
                            const struct vffi_signature *signature);
/* Removes the values [first_index, first_index + count). `first_index` is at least 1. */
void remove_arguments(struct signature_builder *builder, size_t first_index, size_t count);
/* Inserts an argument of `type` after value `value_index`; it is variadic if that value is. Returns false if `builder`
 * already has VFFI_MAX_PARAMS arguments. */
bool insert_argument_after(struct signature_builder *builder, size_t value_index, const struct vffi_type *type);
/* Returns nullptr if the signature is not valid C. */
const struct vffi_signature *build_signature(const struct signature_builder *builder);

/* Returns the complexity of `signature`. Shrinking and trigger removal must strictly decrease it, so both terminate.
 * Types of equal size have distinct costs, so failures with one cause usually shrink to the same signature. */
uint64_t get_signature_cost(const struct vffi_signature *signature);

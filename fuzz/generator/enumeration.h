/* Enumerates each small type as an argument, a result and a variadic argument, with many, one or no registers free.
 * Unlike coverage-guided fuzzing, enumeration can find ABI rules that the engine lacks. There is no global state. */
#pragma once

#include "oracles/model/target.h"

size_t get_enumeration_size();
/* Returns signature `index`, which `types` owns, or nullptr if it is not valid C. `index` is less than
 * get_enumeration_size(). Simpler types have lower indices; `seed` permutes the signatures of equal complexity. */
const struct vffi_signature *get_enumerated_signature(struct vffi_types *types, const struct target *target,
                                                      uint64_t seed, size_t index);

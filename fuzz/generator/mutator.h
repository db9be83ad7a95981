/* Structure-aware mutation and crossover of signatures, deterministic in `seed` and without global state. `types` owns
 * each result, which shares types with the input signatures, or is nullptr in the rare case that it is not valid C. */
#pragma once

#include "fuzz/generator/generator.h"

const struct vffi_signature *mutate_signature(struct vffi_types *types, uint64_t seed, struct grammar grammar,
                                              const struct vffi_signature *signature);
/* Either inserts one type of `donor` into a value of `base`, or appends a suffix of the parameters of `donor` to a
 * prefix of the parameters of `base`. */
const struct vffi_signature *cross_over_signatures(struct vffi_types *types, uint64_t seed,
                                                   const struct vffi_signature *base,
                                                   const struct vffi_signature *donor);

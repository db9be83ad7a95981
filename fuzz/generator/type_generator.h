/* Generates random types. `generator->types` owns each result, which is nullptr if the type builder rejects it.
 *
 * C leaves the evaluation order of operands, arguments and initializers unspecified, and GCC and Clang differ. No
 * expression in fuzz/generator has two unsequenced PRNG calls, so a seed gives the same types with either compiler. */
#pragma once

#include "engine/introspection.h"
#include "fuzz/generator/generator.h"
#include "fuzz/generator/weights.h"

struct type_generator {
  struct vffi_types *types;
  struct prng prng;
  struct grammar grammar;
  unsigned swarm_features;
};

static inline bool draw_bool(struct type_generator *generator, unsigned percent) {
  return get_random_bool(&generator->prng, percent);
}

static inline size_t draw_index(struct type_generator *generator, size_t bound) {
  return get_random_index(&generator->prng, bound);
}

#define DRAW_WEIGHTED(generator, table) PICK_WEIGHTED(&(generator)->prng, table)

/* Returns a random type for an argument or a result. */
const struct vffi_type *generate_type(struct type_generator *generator);
/* Returns a random scalar or vector type. */
const struct vffi_type *generate_leaf_type(struct type_generator *generator);
struct vffi_member generate_member(struct type_generator *generator);
struct vffi_packing generate_packing(struct type_generator *generator, unsigned aligned_percent);

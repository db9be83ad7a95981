/* A deterministic pseudorandom number generator. It uses only libc, because cross-compiled programs include it. Each
 * function modifies the `struct prng` once, so a `struct prng` must not be shared between threads. */
#pragma once

#include "engine/base/arithmetic.h"
#include "engine/base/hash.h"

struct prng {
  uint64_t state; /* initially the seed */
};

/* Returns a value in [0, bound). */
static inline size_t get_random_index(struct prng *prng, size_t bound) {
  prng->state = combine_hash(prng->state, 0);
  return prng->state % bound;
}

static inline bool get_random_bool(struct prng *prng, size_t percent) {
  return get_random_index(prng, 100) < percent;
}

struct weighted_choice {
  unsigned weight, value;
};

/* Returns the `value` of one of `choices`, with a probability proportional to its `weight`. */
static inline unsigned pick_weighted_value(struct prng *prng, const struct weighted_choice *choices, size_t count) {
  size_t total_weight = 0;
  for (size_t i = 0; i < count; i++)
    total_weight += choices[i].weight;
  size_t sample = get_random_index(prng, total_weight);
  size_t i = 0;
  while (i + 1 < count && sample >= choices[i].weight)
    sample -= choices[i++].weight;
  return choices[i].value;
}

#define PICK_WEIGHTED(prng, choices) pick_weighted_value(prng, choices, COUNT_OF(choices))

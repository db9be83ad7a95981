/* A non-cryptographic hash. Class ids and random seeds derive from it, so its values must not change. */
#pragma once

#include <stdint.h>

/* The SplitMix64 finalizer over `state` and `value`. The result of chained calls depends on their order. */
static inline uint64_t combine_hash(uint64_t state, uint64_t value) {
  uint64_t x = state + ((value + 1) * 0x9e3779b97f4a7c15U);
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

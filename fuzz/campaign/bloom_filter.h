/* A blocked Bloom filter of signature hashes, in a fixed 16 MiB. The false-positive rate is about 1 in 5,000 after two
 * million insertions, and the filter resets itself after 30 million insertions. It is not thread-safe. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A zero-initialized bloom_filter is empty. Its owner frees `words`. */
struct bloom_filter {
  uint64_t *words;
  size_t count;
};

/* Inserts `hash` into `filter`. Returns whether `hash` was absent before the call. */
static inline bool add_to_bloom_filter(struct bloom_filter *filter, uint64_t hash) {
  constexpr unsigned INDEX_BITS = 21;
  constexpr size_t CAPACITY = 30'000'000;
  if (filter->count % CAPACITY == 0) {
    g_free(filter->words);
    filter->words = g_new0(uint64_t, 1 << INDEX_BITS);
  }
  uint64_t *word = &filter->words[hash >> (64 - INDEX_BITS)];
  uint64_t previous_bits = *word;
  for (unsigned shift = 8; shift < 32; shift += 6)
    *word |= (uint64_t)1 << ((hash >> shift) & 63);
  filter->count += *word != previous_bits;
  return *word != previous_bits;
}

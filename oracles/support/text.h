/* Hashes of text, and memory streams for writers that take a FILE. Other text is built with GString. */
#pragma once

#include <stdint.h>
#include <string.h>
#include <xxhash.h>

#include "engine/base/text.h"
#include "oracles/support/error.h"

/* XXH64. Class ids and stored runs contain these values, so the algorithm must not change. */
static inline uint64_t hash_text(const char *text) {
  return XXH64(text, strlen(text), 0);
}

static inline FILE *open_text_stream(struct text_stream *text) {
  return require_allocation(vf_open_text_stream(text));
}

/* Closes `text` and returns its contents, which the caller frees. */
static inline char *close_text_stream(struct text_stream *text) {
  return require_allocation(vf_close_text_stream(text));
}

/* Inline memcpy and memcmp for small values and registers. A call into libc costs two indirect branches under QEMU,
 * and libc's masked loads are slow next to a guard page. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t load_word(const uint8_t *bytes) {
  uint64_t word = 0;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static inline void store_word(uint8_t *bytes, uint64_t word) {
  memcpy(bytes, &word, sizeof word);
}

[[gnu::always_inline]] static inline void copy_bytes(uint8_t *destination, const uint8_t *source, size_t size) {
  size_t i = 0;
  for (; i + 8 <= size; i += 8)
    store_word(destination + i, load_word(source + i));
  if (size & 4)
    memcpy(destination + i, source + i, 4);
  if (size & 2)
    memcpy(destination + i + (size & 4), source + i + (size & 4), 2);
  if (size & 1)
    destination[size - 1] = source[size - 1];
}

[[gnu::always_inline]] static inline bool has_same_bytes(const uint8_t *a, const uint8_t *b, size_t size) {
  uint64_t difference = 0;
  size_t i = 0;
  for (; i + 8 <= size; i += 8)
    difference |= load_word(a + i) ^ load_word(b + i);
  for (; i < size; i++)
    difference |= a[i] ^ b[i];
  return !difference;
}

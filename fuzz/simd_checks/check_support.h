/* Random choices, guarded memory and failure reporting for the checker program and the libFuzzer targets. The checker
 * is cross-compiled, so only libc is used. Not thread-safe. */
#pragma once

#include "fuzz/generator/prng.h"

/* choose_index consumes the fuzzer's input `bytes`, and uses `prng` once `remaining_size` is 0. */
struct choice_source {
  const uint8_t *bytes;
  size_t remaining_size;
  struct prng prng;
};

/* Returns a value in [0, bound). */
size_t choose_index(struct choice_source *choices, size_t bound);
/* Returns true with probability 1 / `denominator`. */
bool choose_bool(struct choice_source *choices, size_t denominator);
void fill_random_bytes(struct choice_source *choices, void *bytes, size_t size);

/* Readable and writable memory between two guard pages. It is never unmapped. */
struct guarded_region {
  uint8_t *begin, *end;
};

struct guarded_region map_guarded_region(size_t min_size_bytes);

/* Sets the description of the current check, which fail_check appends to its message. */
[[gnu::format(printf, 1, 2)]] void set_check_context(const char *format, ...);
/* Prints FAILURE_LABEL, the formatted message and any text from set_check_context to stderr, and aborts. */
[[noreturn, gnu::format(printf, 1, 2)]] void fail_check(const char *format, ...);
/* Calls fail_check with the remaining arguments if `condition` is false. Otherwise they are not evaluated. */
#define CHECK(condition, ...) ((condition) ? (void)0 : fail_check(__VA_ARGS__))
/* Calls fail_check if the `size` bytes of `received` and `expected` differ. `producer` names what wrote `received`. */
void check_bytes_match_reference(const char *producer, const uint8_t *received, const uint8_t *expected, size_t size);

#include "fuzz/simd_checks/check_support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz/simd_checks/protocol.h"

static char check_context[1000];

size_t choose_index(struct choice_source *choices, size_t bound) {
  if (!choices->remaining_size || bound > 256)
    return get_random_index(&choices->prng, bound);
  choices->remaining_size--;
  choices->prng.state = combine_hash(choices->prng.state, *choices->bytes);
  return *choices->bytes++ % bound;
}

bool choose_bool(struct choice_source *choices, size_t denominator) {
  return choose_index(choices, denominator) == denominator - 1;
}

void fill_random_bytes(struct choice_source *choices, void *bytes, size_t size) {
  for (size_t offset = 0; offset < size; offset += 8) {
    choices->prng.state = combine_hash(choices->prng.state, 0);
    memcpy((char *)bytes + offset, &choices->prng.state, get_min_size(size - offset, 8));
  }
}

struct guarded_region map_guarded_region(size_t min_size_bytes) {
  size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
  size_t size = round_up(min_size_bytes, page_size);
  uint8_t *pages = mmap(nullptr, size + (2 * page_size), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + page_size, size, PROT_READ | PROT_WRITE) != 0) {
    fprintf(stderr, "cannot map %zu bytes between guard pages: %m\n", size);
    _exit(3);
  }
  return (struct guarded_region){pages + page_size, pages + page_size + size};
}

void set_check_context(const char *format, ...) {
  va_list args;
  va_start(args, format);
  vsnprintf(check_context, sizeof check_context, format, args);
  va_end(args);
}

void fail_check(const char *format, ...) {
  va_list args;
  va_start(args, format);
  fputs(FAILURE_LABEL, stderr);
  vfprintf(stderr, format, args);
  fprintf(stderr, "%s%s\n", *check_context ? ", in " : "", check_context);
  va_end(args);
  abort();
}

void check_bytes_match_reference(const char *producer, const uint8_t *received, const uint8_t *expected, size_t size) {
  if (memcmp(received, expected, size) == 0)
    return;
  size_t i = 0;
  while (received[i] == expected[i])
    i++;
  fail_check("byte %zu from %s is %02x; expected %02x from the scalar reference", i, producer, received[i],
             expected[i]);
}

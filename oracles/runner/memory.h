/* Allocation in the runner, which has only libc. An allocation failure exits with status 3. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

[[gnu::returns_nonnull]] static inline void *check_allocation(void *allocation) {
  if (allocation)
    return allocation;
  fputs("error: out of memory\n", stderr);
  _Exit(3);
}

static inline void *allocate_zeroed(size_t count, size_t size) {
  return check_allocation(calloc(count + 1, size)); /* a zero-size calloc may return nullptr */
}

/* Returns `items` with capacity for one more element of `size` bytes. It doubles when `count` is a power of two. */
static inline void *grow_array(void *items, size_t count, size_t size) {
  return count & (count - 1) ? items : check_allocation(reallocarray(items, count ? 2 * count : 1, size));
}

/* Appends to a growable array, which starts as nullptr with `count` 0. */
#define APPEND(items, count, ...)                                                                                      \
  ((items) = (typeof(items))grow_array((void *)(items), count, sizeof(typeof(*(items)))),                              \
   (items)[(count)++] = (__VA_ARGS__))

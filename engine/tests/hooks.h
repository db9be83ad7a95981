/* Interposes on libvffi's libc calls to count memory use and inject failures. The wrappers fail the test if a mapping
 * is both writable and executable, or if its size is not a multiple of the page size. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

struct hooks {
  atomic_long heap_bytes, mapped_bytes;
  atomic_long request_count; /* number of calls that allocate memory or a file descriptor */
  long failing_request;      /* the value of `request_count` at which an allocation fails; 0 disables failures */
  bool reuses_addresses;     /* if set, later executable mappings get the first one's address as their hint */
  int executable_errno;      /* the errno with which every executable mapping fails, or 0 */
};

extern struct hooks hooks;

/* Whether one of the last 16 instruction cache flushes included the address `code`. */
bool was_code_flushed(const void *code);

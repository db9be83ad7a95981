/* The operating system's interface for executable pages. No mapping is ever both writable and executable for one
 * thread. The caller must have called vf_lock_runtime. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct code_pages {
  uint8_t *executable;
  uint8_t *writable; /* a writable alias of `executable`, on systems that need one */
  size_t size;
};

/* Maps `size` bytes, a multiple of the page size, into `pages`. Returns 0 or an errno value. */
[[nodiscard]] int vf_map_code_pages(struct code_pages *pages, size_t size);
/* Copies `size` bytes to `offset` in `pages`, which other threads may be executing. Flushes the instruction cache. */
void vf_write_code(const struct code_pages *pages, size_t offset, const void *bytes, size_t size);
/* Permanently revokes write access to `pages`. */
void vf_seal_code_pages(struct code_pages *pages);

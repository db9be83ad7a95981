/* Registers unwind information for a range of generated code, so that backtraces and exceptions pass through it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The caller owns each unwind_data, and must not move it while it is registered. */
struct unwind_data {
  alignas(8) uint8_t records[240]; /* the CIE, then the FDE */
  void *unwinder_state[8];
};

/* Registers CFI for `size` bytes at `begin`; code must start at `begin` + 4 or later. Returns false on ENOMEM. */
[[nodiscard]] bool vf_register_unwind_data(struct unwind_data *data, const void *begin, size_t size);
void vf_deregister_unwind_data(struct unwind_data *data);

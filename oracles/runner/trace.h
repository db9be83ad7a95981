/* Finds the source byte that each destination byte was copied from. Each source byte encodes its own index, one bit per
 * pass, so it is always 0 or 1 and a _Bool stays valid. Two initial passes, of zeros and of ones, identify the
 * destination bytes that are not copies. */
#pragma once

#include <stddef.h>
#include <stdint.h>

constexpr uint32_t NO_SOURCE = UINT32_MAX;

/* Runs the code under test, which copies from the `source` of trace_sources to its `destination`. False on failure. */
typedef bool copy_function(void *context);

/* Overwrites `source` and calls `copy` in each pass. Returns the source index or NO_SOURCE for each destination byte,
 * in an array that the caller frees, or nullptr if `copy` fails. `source_size` must be a multiple of 8. */
uint32_t *trace_sources(void *source, size_t source_size, const void *destination, size_t destination_size,
                        copy_function *copy, void *context);

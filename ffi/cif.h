/* Maps a prepared ffi_cif to its plan. A cif owns no memory or plan reference. Thread-safe. */
#pragma once

#include "ffi/cache.h"

/* `cif->flags` is the index in vf_permanent_entries plus PERMANENT_CAPACITY times the `named_count` of vf_build_key. It
 * contains no address, so a cif can be copied. */
static inline const struct callable *get_permanent_entry(const ffi_cif *cif) {
  return &vf_permanent_entries[cif->flags % PERMANENT_CAPACITY];
}

/* Returns a plan that the caller frees, or nullptr if `cif` is not prepared or allocation fails. Preserves errno. */
struct vffi_plan *vf_acquire_cif_plan(const ffi_cif *cif);

typedef void plan_callback(const struct callable *callable, void *context);

/* Calls `callback` with the borrowed plan of `cif` and `context`; `callback` may exit through longjmp or an exception.
 * If `cif` has no plan, prints an error to stderr instead. */
void vf_run_with_cif_plan(const ffi_cif *cif, plan_callback *callback, void *context);

/* Generates random signatures, including those on which compilers are known to disagree. There is no global state, so
 * threads that use separate `vffi_types` do not interact. */
#pragma once

#include "vffi.h"

/* Restricts the types that are generated. */
struct grammar {
  unsigned unsupported_features; /* vffi_features that the target does not support */
  bool is_portable_signature;    /* restricts types to those with the same representation on every LP64 target */
};

/* Returns a random signature, which `types` owns. It depends only on `seed` and `grammar`. */
const struct vffi_signature *generate_signature(struct vffi_types *types, uint64_t seed, struct grammar grammar);

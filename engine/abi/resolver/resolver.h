/* Places a signature under every selected profile and ISA level, and refuses it if the results differ. Thread-safe. */
#pragma once

#include "engine/abi/placement.h"
#include "engine/abi/profiles.h"

/* Computes the placement of `signature` on which all `profiles` agree. `placements` must come from
 * vf_allocate_placements: element 0 receives the result, and element 1 is scratch space. */
[[nodiscard]] bool vf_resolve_placement(const struct vffi_signature *signature, profile_set profiles,
                                        struct placement placements[2], struct vffi_error *error);

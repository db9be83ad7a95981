/* Validates a vffi_target, and selects the profiles and ISA levels that must agree on a type or a signature. The caller
 * owns each selection; all functions are thread-safe. */
#pragma once

#include "engine/abi/placement.h"
#include "engine/abi/profiles.h"

constexpr size_t MAX_SELECTED_LEVELS = 3;

struct selection {
  struct vffi_target target;
  const struct abi *abi;
  profile_set profiles; /* not empty */
  size_t level_count;   /* above 1 only if `target.isa` is VFFI_ISA_UNSPECIFIED */
  enum vffi_isa levels[MAX_SELECTED_LEVELS];
};

/* Returns nullptr and sets `error` if `abi` is invalid. */
const struct abi *vf_get_abi(enum vffi_abi abi, struct vffi_error *error);
/* Selects the members of `profiles` that support every vffi_feature in `features`. */
[[nodiscard]] bool vf_select_profiles(struct selection *selection, struct vffi_target target, profile_set profiles,
                                      unsigned features, struct vffi_error *error);

static inline struct abi_rules make_profile_rules(const struct selection *selection, const struct profile *profile,
                                                  enum vffi_isa isa) {
  return vf_make_rules(selection->abi, isa, profile->family, vf_get_profile_quirks(profile, selection->target.abi));
}

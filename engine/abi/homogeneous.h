/* Detects the homogeneous aggregates of AAPCS64 and vectorcall: up to four floating-point values (HFA) or vectors (HVA)
 * of one size. A single such value counts as an aggregate of one member. */
#pragma once

#include "engine/abi/rules.h"

struct homogeneous_aggregate {
  const struct vffi_type *first_member;
  size_t member_size, member_count;
};

bool vf_is_homogeneous_aggregate(const struct vffi_type *type, struct abi_rules *rules,
                                 struct homogeneous_aggregate *aggregate);

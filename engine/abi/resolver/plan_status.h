/* Reports whether a set of profiles accepts a signature, without exposing its placement. Thread-safe. */
#pragma once

#include "engine/abi/profiles.h"

/* The status that vffi_plan_new would report if `target.dialect` selected exactly `profiles`. */
enum vffi_status vf_get_plan_status(const struct vffi_signature *signature, struct vffi_target target,
                                    profile_set profiles);

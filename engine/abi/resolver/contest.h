/* Formats the VFFI_CONTESTED errors, which name the compiler versions or ISA levels that differ. Every function returns
 * false, and is thread-safe. */
#pragma once

#include "engine/abi/resolver/selection.h"

struct contest {
  size_t value_index;
  const struct vffi_type *layout_type; /* innermost type with differing layouts; nullptr if the placements differ */
  profile_set profiles[2];             /* two disagreeing groups, each of consecutive versions of one family */
  enum data_model models[2];
  const struct placement *placements; /* indexed like `profiles`; unused if `layout_type` is set */
};

bool vf_report_contested_value(const struct selection *selection, const struct vffi_signature *signature,
                               const struct contest *contest, struct vffi_error *error);
/* `type` is the first type whose layout or placement depends on the ISA level, or nullptr if unknown. */
bool vf_report_unspecified_isa(const struct vffi_type *type, struct vffi_error *error);

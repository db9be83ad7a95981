/* Implements vffi_lanes.h. A sub-group that fills one register calls kernels directly; others use padded_subgroup.c. */
#include <stdlib.h>

#include "engine/simd/kernels.h"

static const struct kernel_set *select_kernel_set([[maybe_unused]] enum cpu_level level,
                                                  [[maybe_unused]] size_t bytes) {
#ifdef __x86_64__
  static const struct kernel_set *const sets[] = {&vf_avx512_kernels, &vf_avx2_kernels, &vf_avx2_narrow_kernels};
  for (size_t i = 0; i < COUNT_OF(sets); i++)
    if (sets[i]->level <= level && sets[i]->block_bytes <= get_max_size(round_up_to_power_of_two(bytes), 16))
      return sets[i];
#endif
  return &vf_base_kernels;
}

static enum lane_class get_lane_class(const struct vffi_type *lane) {
  if (is_floating(lane))
    return FLOATING_LANES;
  /* Plain char is signed on every target, as in OpenCL. */
  return is_signed_integer(lane) ? SIGNED_LANES : UNSIGNED_LANES;
}

static bool reject_operation(const struct vffi_subgroup *, void *, const void *, enum vffi_operation) {
  return false;
}

static void select_subgroup_kernels(struct vffi_subgroup *group) {
  bool is_one_block = group->lane_count == group->lanes_per_block;
  group->functions = is_one_block ? group->kernels->functions : vf_padded_functions;
  for (size_t operation = 0; operation < OPERATION_COUNT; operation++) {
    for (size_t form = 0; form < SCAN_CARRY; form++) {
      vffi_scan_function *kernel = group->kernels->scans[group->lane_class][operation][form];
      vffi_scan_function *selected = is_one_block ? kernel : vf_padded_scans[form];
      group->scans[form][operation] = kernel ? selected : reject_operation;
    }
  }
}

struct vffi_subgroup *vf_create_subgroup_for_cpu(enum cpu_level level, enum vffi_kind lane, size_t lanes,
                                                 struct vffi_error *error) {
  const struct vffi_type *type = vffi_scalar(lane);
  if (!type)
    return vf_report_error(error, VFFI_INVALID, "'lane' is %d; expected a scalar kind", lane);
  if (!lanes)
    return vf_report_error(error, VFFI_INVALID, "'lanes' is 0; expected at least 1");
  size_t size = get_lane_size(type);
  if (!size || size > 8 || lane == VFFI_BF16)
    return vf_report_error(error, VFFI_UNSUPPORTED, "'lane' is %s, which is not a supported sub-group lane type",
                           vf_get_type_label(type));
  if (lanes > VFFI_MAX_VECTOR / size)
    return vf_report_error(error, VFFI_TOO_LARGE, "'lanes' is too large: %zu lanes of %s exceed the limit of %d bytes",
                           lanes, vf_get_type_label(type), VFFI_MAX_VECTOR);
  struct vffi_subgroup *group = malloc(sizeof *group);
  if (!group)
    return vf_report_out_of_memory(error);
  const struct kernel_set *set = select_kernel_set(level, lanes * size);
  *group = (struct vffi_subgroup){.kernels = set->by_size[__builtin_ctzl(size)],
                                  .lane_class = get_lane_class(type),
                                  .truth_mask = UINT64_MAX,
                                  .lane_count = lanes,
                                  .lane_bytes = size,
                                  .lanes_per_block = set->block_bytes / size,
                                  .block_bytes = set->block_bytes,
                                  .block_count = (((lanes * size) - 1) / set->block_bytes) + 1};
  select_subgroup_kernels(group);
  for (size_t end = size; is_floating(type) && end <= 8; end += size)
    group->truth_mask ^= (uint64_t)1 << ((8 * end) - 1);
  return group;
}

struct vffi_subgroup *vffi_subgroup_new(enum vffi_kind lane, size_t lanes, struct vffi_error *error) {
  return vf_create_subgroup_for_cpu(vf_get_cpu_level(), lane, lanes, error);
}

void vffi_subgroup_free(struct vffi_subgroup *group) {
  free(group);
}

bool vffi_any(const struct vffi_subgroup *group, const void *value) {
  return group ? group->functions.any(group, value) : false;
}

bool vffi_all(const struct vffi_subgroup *group, const void *value) {
  return group ? group->functions.all(group, value) : false;
}

bool vffi_ballot(const struct vffi_subgroup *group, uint32_t mask[4], const void *value) {
  return group ? group->functions.ballot(group, mask, value) : false;
}

bool vffi_broadcast(const struct vffi_subgroup *group, void *result, const void *value, uint32_t lane) {
  return group ? group->functions.broadcast(group, result, value, lane) : false;
}

bool vffi_shuffle(const struct vffi_subgroup *group, void *result, const void *value, const uint32_t *lanes) {
  return group ? group->functions.shuffle(group, result, value, lanes) : false;
}

bool vffi_shuffle_xor(const struct vffi_subgroup *group, void *result, const void *value, const uint32_t *masks) {
  return group ? group->functions.shuffle_xor(group, result, value, masks) : false;
}

static inline bool dispatch_scan(const struct vffi_subgroup *group, void *result, const void *value,
                                 enum vffi_operation operation, enum scan_form form) {
  if (!group || (unsigned)operation >= OPERATION_COUNT)
    return false;
  return group->scans[form][operation](group, result, value, operation);
}

bool vffi_reduce(const struct vffi_subgroup *group, void *result, const void *value, enum vffi_operation operation) {
  return dispatch_scan(group, result, value, operation, SCAN_REDUCE);
}

bool vffi_scan_inclusive(const struct vffi_subgroup *group, void *result, const void *value,
                         enum vffi_operation operation) {
  return dispatch_scan(group, result, value, operation, SCAN_INCLUSIVE);
}

bool vffi_scan_exclusive(const struct vffi_subgroup *group, void *result, const void *value,
                         enum vffi_operation operation) {
  return dispatch_scan(group, result, value, operation, SCAN_EXCLUSIVE);
}

const struct vffi_lane_functions *vffi_subgroup_functions(const struct vffi_subgroup *group) {
  return group ? &group->functions : nullptr;
}

vffi_scan_function *vffi_subgroup_scan(const struct vffi_subgroup *group, enum vffi_scan_form form,
                                       enum vffi_operation operation) {
  if (!group || (unsigned)form >= SCAN_CARRY || (unsigned)operation >= OPERATION_COUNT)
    return nullptr;
  return group->scans[form][operation] == reject_operation ? nullptr : group->scans[form][operation];
}

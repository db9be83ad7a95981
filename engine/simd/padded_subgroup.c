/* Sub-group operations that pad their input to whole vector registers (blocks), and run the kernels on each block. */
#include "engine/simd/kernels.h"

struct padded_value {
  alignas(MAX_BLOCK_BYTES) uint8_t bytes[VFFI_MAX_VECTOR];
};

static size_t get_value_size(const struct vffi_subgroup *group) {
  return group->lane_count * group->lane_bytes;
}

static uint8_t *get_block(const struct vffi_subgroup *group, struct padded_value *padded, size_t block) {
  return padded->bytes + (block * group->block_bytes);
}

static void pad_value(const struct vffi_subgroup *group, struct padded_value *padded, const void *value,
                      uint8_t fill_byte) {
  memset(get_block(group, padded, group->block_count - 1), fill_byte, group->block_bytes);
  memcpy(padded->bytes, value, get_value_size(group));
}

/* ---- Votes ---- */

/* Returns whether any lane (if `is_any`) or every lane of `value` is true. Short-circuits after each register. */
static bool compute_vote(const struct vffi_subgroup *group, const void *value, bool is_any) {
  const struct vffi_lane_functions *kernels = &group->kernels->functions;
  struct padded_value padded;
  pad_value(group, &padded, value, is_any ? 0 : 1);
  for (size_t i = 0; i < group->block_count; i++)
    if ((is_any ? kernels->any : kernels->all)(group, get_block(group, &padded, i)) == is_any)
      return is_any;
  return !is_any;
}

static bool compute_any_vote(const struct vffi_subgroup *group, const void *value) {
  return compute_vote(group, value, true);
}

static bool compute_all_vote(const struct vffi_subgroup *group, const void *value) {
  return compute_vote(group, value, false);
}

static bool compute_ballot(const struct vffi_subgroup *group, uint32_t mask[4], const void *value) {
  if (group->lane_count > VFFI_BALLOT_LANES)
    return false;
  struct padded_value padded;
  pad_value(group, &padded, value, 0);
  uint64_t bits[2] = {};
  for (size_t i = 0, lane = 0; i < group->block_count; i++, lane += group->lanes_per_block) {
    uint32_t block_mask[4];
    group->kernels->functions.ballot(group, block_mask, get_block(group, &padded, i));
    bits[lane / 64] |= (block_mask[0] | ((uint64_t)block_mask[1] << 32)) << (lane % 64);
  }
  memcpy(mask, bits, sizeof bits);
  return true;
}

/* ---- Shuffles ---- */

/* The broadcast kernel reads only the source lane, so `value` needs no padding. */
static bool broadcast_lane(const struct vffi_subgroup *group, void *result, const void *value, uint32_t lane) {
  const char *source = (const char *)value + ((lane < group->lane_count ? lane : 0) * group->lane_bytes);
  struct padded_value padded;
  for (size_t i = 0; i < group->block_count; i++)
    group->kernels->functions.broadcast(group, get_block(group, &padded, i), source, 0);
  memcpy(result, padded.bytes, get_value_size(group));
  return true;
}

static bool gather_lanes(const struct vffi_subgroup *group, void *result, const void *value, const uint32_t *sources,
                         size_t index_mask) {
  struct padded_value input;
  struct padded_value output;
  pad_value(group, &input, value, 0);
  for (size_t i = 0, first = 0; i < group->block_count; i++, first += group->lanes_per_block) {
    uint32_t block_sources[MAX_BLOCK_BYTES] = {};
    memcpy(block_sources, sources + first, get_min_size(group->lane_count - first, group->lanes_per_block) * 4);
    group->kernels->gather(get_block(group, &output, i), input.bytes, group->block_count, block_sources, index_mask,
                           first);
  }
  memcpy(result, output.bytes, get_value_size(group));
  return true;
}

static bool shuffle_lanes(const struct vffi_subgroup *group, void *result, const void *value, const uint32_t *lanes) {
  return gather_lanes(group, result, value, lanes, 0);
}

static bool shuffle_lanes_xor(const struct vffi_subgroup *group, void *result, const void *value,
                              const uint32_t *masks) {
  return gather_lanes(group, result, value, masks, SIZE_MAX);
}

const struct vffi_lane_functions vf_padded_functions = {compute_any_vote, compute_all_vote, compute_ballot,
                                                        broadcast_lane,   shuffle_lanes,    shuffle_lanes_xor};

/* ---- Reductions and scans ---- */

/* Stores the inclusive scan of `value` in `padded`: scans each register, then runs Sklansky steps across registers. */
static void scan_blocks(const struct vffi_subgroup *group, struct padded_value *padded, const void *value,
                        enum vffi_operation operation) {
  vffi_scan_function *const *kernels = group->kernels->scans[group->lane_class][operation];
  pad_value(group, padded, value, 0);
  for (size_t i = 0; i < group->block_count; i++)
    kernels[SCAN_INCLUSIVE](group, get_block(group, padded, i), get_block(group, padded, i), operation);
  for (size_t span = 1; span < group->block_count; span *= 2)
    for (size_t i = span; i < group->block_count; i++)
      if (i & span)
        kernels[SCAN_CARRY](group, get_block(group, padded, i), get_block(group, padded, i & -span) - group->lane_bytes,
                            operation);
}

static bool reduce_lanes(const struct vffi_subgroup *group, void *result, const void *value,
                         enum vffi_operation operation) {
  struct padded_value padded;
  scan_blocks(group, &padded, value, operation);
  memcpy(result, padded.bytes + get_value_size(group) - group->lane_bytes, group->lane_bytes);
  return true;
}

static bool compute_inclusive_scan(const struct vffi_subgroup *group, void *result, const void *value,
                                   enum vffi_operation operation) {
  struct padded_value padded;
  scan_blocks(group, &padded, value, operation);
  memcpy(result, padded.bytes, get_value_size(group));
  return true;
}

static bool compute_exclusive_scan(const struct vffi_subgroup *group, void *result, const void *value,
                                   enum vffi_operation operation) {
  struct padded_value padded;
  scan_blocks(group, &padded, value, operation);
  memcpy((char *)result + group->lane_bytes, padded.bytes, get_value_size(group) - group->lane_bytes);
  /* An exclusive scan of the first register of `padded` yields the identity of `operation` in lane 0. */
  group->kernels->scans[group->lane_class][operation][SCAN_EXCLUSIVE](group, padded.bytes, padded.bytes, operation);
  memcpy(result, padded.bytes, group->lane_bytes);
  return true;
}

vffi_scan_function *const vf_padded_scans[SCAN_CARRY] = {reduce_lanes, compute_inclusive_scan, compute_exclusive_scan};

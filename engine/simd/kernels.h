/* Sub-group operations on one block, which is the lanes of one vector register. kernel_template.h is compiled for each
 * block size and instruction set. A sub-group is immutable after creation, so threads may share it. */
#pragma once

#include "engine/runtime/host_cpu.h"
#include "vffi_lanes.h"

constexpr size_t OPERATION_COUNT = VFFI_XOR + 1;
constexpr size_t LANE_SIZE_COUNT = 4;
constexpr size_t MAX_BLOCK_BYTES = 64;

enum lane_class { UNSIGNED_LANES, SIGNED_LANES, FLOATING_LANES, LANE_CLASS_COUNT };

/* The values of vffi_scan_form, plus SCAN_CARRY, which combines the single lane `value` into each lane of `result`. */
enum scan_form { SCAN_REDUCE, SCAN_INCLUSIVE, SCAN_EXCLUSIVE, SCAN_CARRY, SCAN_FORM_COUNT };
static_assert(SCAN_REDUCE == (unsigned)VFFI_REDUCTION && SCAN_EXCLUSIVE == (unsigned)VFFI_EXCLUSIVE_SCAN);

/* The kernels for one lane size. They have the signatures of the vffi_lanes.h functions, which tail-call them. */
struct lane_kernels {
  struct vffi_lane_functions functions;
  /* Computes one register of a multi-register shuffle: result[i] = value[sources[i] ^ ((first + i) & index_mask)]. */
  void (*gather)(void *result, const void *value, size_t block_count, const uint32_t *sources, size_t index_mask,
                 size_t first);
  vffi_scan_function *scans[LANE_CLASS_COUNT][OPERATION_COUNT][SCAN_FORM_COUNT];
};

struct vffi_subgroup {
  struct vffi_lane_functions functions;
  vffi_scan_function *scans[SCAN_CARRY][OPERATION_COUNT];
  uint64_t truth_mask; /* bits that votes test in each 64-bit word; omits float sign bits, so -0 is false */
  const struct lane_kernels *kernels;
  enum lane_class lane_class;
  size_t lane_count, lane_bytes, lanes_per_block, block_bytes, block_count;
};

struct kernel_set {
  size_t block_bytes;
  enum cpu_level level;
  const struct lane_kernels *by_size[LANE_SIZE_COUNT]; /* for lanes of 1, 2, 4 and 8 bytes */
};

extern const struct kernel_set vf_base_kernels, vf_avx2_narrow_kernels, vf_avx2_kernels, vf_avx512_kernels;
/* The operations of a sub-group whose `lane_count` differs from `lanes_per_block`. */
extern const struct vffi_lane_functions vf_padded_functions;
extern vffi_scan_function *const vf_padded_scans[SCAN_CARRY];

/* Like vffi_subgroup_new, with the kernels for `level`, which the host CPU must support. */
struct vffi_subgroup *vf_create_subgroup_for_cpu(enum cpu_level level, enum vffi_kind lane, size_t lanes,
                                                 struct vffi_error *error);

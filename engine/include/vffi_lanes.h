/* Sub-group operations, as in OpenCL: a vector value is a sub-group, and its lanes, numbered from 0, are the
 * work-items. Results are bit-identical on every target; docs/lanes.md specifies them.
 *
 * A value is a contiguous array of lanes with any alignment. No byte outside it is accessed, and `result` may alias
 * `value`. Threads may share a sub-group. */
#ifndef VFFI_LANES_H
#define VFFI_LANES_H

#include "vffi.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { VFFI_BALLOT_LANES = 128 };

enum vffi_operation {
  VFFI_ADD,
  VFFI_MIN,
  VFFI_MAX,
  VFFI_MUL,
  VFFI_AND, /* AND, OR and XOR require integer lanes */
  VFFI_OR,
  VFFI_XOR,
};

struct vffi_subgroup;

/* Creates a sub-group of `lanes` lanes, of at most VFFI_MAX_VECTOR bytes in total, and selects its kernels for the host
 * CPU. `lane` is an integer kind of 8 to 64 bits, _Float16, float or double. */
struct vffi_subgroup *vffi_subgroup_new(enum vffi_kind lane, size_t lanes, struct vffi_error *error);
void vffi_subgroup_free(struct vffi_subgroup *group);

/* A lane of `value` is true unless it equals 0. Every operation in this header returns false if `group` is NULL. */
bool vffi_any(const struct vffi_subgroup *group, const void *value);
bool vffi_all(const struct vffi_subgroup *group, const void *value);
/* Sets bit i % 32 of mask[i / 32] if lane i of `value` is true. Returns false above VFFI_BALLOT_LANES lanes. */
bool vffi_ballot(const struct vffi_subgroup *group, uint32_t mask[4], const void *value);

/* Broadcasts and shuffles copy lanes bit for bit. If a source index is out of range, the result is unspecified. */
bool vffi_broadcast(const struct vffi_subgroup *group, void *result, const void *value, uint32_t lane);
/* result[i] = value[lanes[i]] */
bool vffi_shuffle(const struct vffi_subgroup *group, void *result, const void *value, const uint32_t *lanes);
/* result[i] = value[i ^ masks[i]] */
bool vffi_shuffle_xor(const struct vffi_subgroup *group, void *result, const void *value, const uint32_t *masks);

/* Reductions and scans return false if the lane type does not support `operation`. A reduction yields one lane. */
bool vffi_reduce(const struct vffi_subgroup *group, void *result, const void *value, enum vffi_operation operation);
bool vffi_scan_inclusive(const struct vffi_subgroup *group, void *result, const void *value,
                         enum vffi_operation operation);
bool vffi_scan_exclusive(const struct vffi_subgroup *group, void *result, const void *value,
                         enum vffi_operation operation);

/* One sub-group's kernels for vffi_any to vffi_shuffle_xor. A hot loop may call them directly with that sub-group. */
struct vffi_lane_functions {
  bool (*any)(const struct vffi_subgroup *, const void *);
  bool (*all)(const struct vffi_subgroup *, const void *);
  bool (*ballot)(const struct vffi_subgroup *, uint32_t[4], const void *);
  bool (*broadcast)(const struct vffi_subgroup *, void *, const void *, uint32_t);
  bool (*shuffle)(const struct vffi_subgroup *, void *, const void *, const uint32_t *);
  bool (*shuffle_xor)(const struct vffi_subgroup *, void *, const void *, const uint32_t *);
};

/* A reduction or scan kernel. Its last argument must be the `operation` that was passed to vffi_subgroup_scan. */
typedef bool vffi_scan_function(const struct vffi_subgroup *, void *, const void *, enum vffi_operation);
enum vffi_scan_form { VFFI_REDUCTION, VFFI_INCLUSIVE_SCAN, VFFI_EXCLUSIVE_SCAN };

/* vffi_subgroup_functions and vffi_subgroup_scan return kernels of `group`, which are valid until it is freed.
 * vffi_subgroup_scan returns NULL for an unsupported `operation`. */
const struct vffi_lane_functions *vffi_subgroup_functions(const struct vffi_subgroup *group);
vffi_scan_function *vffi_subgroup_scan(const struct vffi_subgroup *group, enum vffi_scan_form form,
                                       enum vffi_operation operation);

#ifdef __cplusplus
}
#endif

#endif

/* Compares the engine's lane operations, and those of a compiled callee, with the scalar reference. A mismatch aborts
 * through fail_check. Not thread-safe. */
#pragma once

#include "fuzz/simd_checks/check_support.h"
#include "fuzz/simd_checks/reference.h"

/* Writes `result` like compute_reference_result. `sources` is `request->sources` with random upper 32 bits. */
typedef void lane_callee(const void *context, const struct lane_request *request, const uint64_t *sources,
                         void *result);

/* Checks a random lane operation on `lane_count` random lanes of `type`, with vffi's kernels for each cpu_level that
 * the host supports. If `callee` is non-null, also checks its result, and passes `context` to it. */
void check_lane_operation(struct choice_source *choices, const struct lane_type *type, size_t lane_count,
                          lane_callee *callee, const void *context);
/* Calls check_lane_operation with a random `type` and `lane_count`, and no `callee`. */
void check_random_lane_operation(struct choice_source *choices);

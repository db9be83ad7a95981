/* Derives simpler signatures. Each result is allocated in the `types` argument, which one thread may use at a time. */
#pragma once

#include "oracles/model/class.h"
#include "oracles/model/test_case.h"

typedef void reduction_visitor(void *context, const struct vffi_signature *reduced);

/* Calls `visit` for each one-step reduction of `signature`. Results may repeat, or not decrease get_signature_cost. */
void visit_reductions(struct vffi_types *types, const struct vffi_signature *signature, reduction_visitor *visit,
                      void *context);
/* Returns the signature of `test_case` with `long` for the types that have the traits of `pattern`, so that a recheck
 * can detect masked failures, or nullptr unless get_signature_cost decreases. `culprit` is the symptom's culprit. */
const struct vffi_signature *remove_trigger(struct vffi_types *types, const struct class_pattern *pattern,
                                            const struct test_case *test_case, int culprit);

/* The engine invariants that the libFuzzer targets check. They need no compiler. A violation aborts through fail_check,
 * and the campaign reports its message as a finding. There is no global state. */
#pragma once

#include <stdlib.h>

#include "engine/introspection.h"
#include "fuzz/simd_checks/check_support.h"
#include "oracles/support/error.h"

#define CHECK_INVARIANT(condition) CHECK(condition, "the invariant '%s' is false in %s", #condition, __func__)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Checks that parsing the output of vffi_print for `abi` reproduces `signature`. */
void check_printed_signature(const struct vffi_signature *signature, enum vffi_abi abi);

/* Returns an array with a byte mask for the result and each argument, in which the non-padding bits are set. The masks
 * are computed from validated layouts, not from a plan. `target` must select a dialect. */
GPtrArray *create_value_masks(const struct vffi_signature *signature, struct vffi_target target);
/* Checks that `plan` places every bit of `masks`, that no arguments overlap, and that call and closure stubs encode. */
void check_plan(const struct vffi_plan *plan, const GPtrArray *masks);
/* Checks that closure calls transfer each bit of `masks`, via stubs and the interpreter. The host must run `target`. */
void check_round_trips(const struct vffi_signature *signature, struct vffi_target target, const GPtrArray *masks);
/* Checks that the GCC and Clang classifiers compute the same placement when all quirks are disabled. */
void compare_classifiers(const struct vffi_signature *signature, struct vffi_target target);

/* check_signature calls a plan_visitor with each `plan`, which is nullptr if vffi refused `signature` with `status`. */
typedef void plan_visitor(const struct vffi_signature *signature, struct vffi_target target,
                          const struct vffi_plan *plan, enum vffi_status status);
/* Runs check_plan, check_round_trips and compare_classifiers if a dialect accepts `signature`. `visit` is optional. */
void check_signature(const struct vffi_signature *signature, struct vffi_target target, plan_visitor *visit);

/* Greedy test-case reduction: executes the reductions of a failing signature, and continues with the lowest-cost one
 * that has the same failure. Call it from the thread that uses the toolchain registry. */
#pragma once

#include "oracles/compare/symptom.h"
#include "oracles/toolchains/registry.h"

/* Owns all of its members; clear_shrink_result frees them. */
typedef struct shrink_result {
  struct test_case *test_case; /* nullptr if no reduction preserves the failure */
  /* The evidence for `test_case`, or for the unshrunk failure if it is nullptr. Both have equal kinds and compilers. */
  struct evidence evidence;
  /* If shrinking replaced the culprit with a type that has new traits but the same placement, the class of the
   * signature before that replacement. Otherwise nullptr. */
  struct class *form;
} shrink_result;

struct shrink_result shrink_test_case(struct toolchain_registry *registry, const struct evidence *original);
void clear_shrink_result(struct shrink_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shrink_result, clear_shrink_result)

/* Compares the values that a party received on two architectures. Each runner generates its own expected values, so
 * only this comparison detects a difference between two runners. All functions are thread-safe. */
#pragma once

#include "oracles/model/finding.h"
#include "oracles/model/test_case.h"

/* Whether every leaf of `signature` has the same representation on all LP64 targets. */
bool is_portable_signature(const struct vffi_signature *signature);
bool can_compare_digests(const struct test_case *a, const struct test_case *b);
/* Returns a new finding without a class if a party's digest of received values differs in `a` and `b`, else nullptr. */
struct finding *compare_digests_across_targets(const struct test_case *a, const struct test_case *b);

/* Detects unsupported traits, so that a timed campaign draws few signatures with them. It considers only FFI libraries
 * other than vffi, and compilers other than GCC and Clang. Not thread-safe. */
#pragma once

#include "oracles/model/test_case.h"
#include "oracles/model/traits.h"

/* Records which traits the subjects of one target support. It must be zero-initialized. */
struct feature_support_stats {
  size_t tested_counts[64];                   /* the number of test cases with each trait, by its bit index */
  trait_set sampled_traits, supported_traits; /* traits tested MIN_SAMPLE_COUNT times; traits that a subject ran */
};

void record_feature_support(struct feature_support_stats *stats, const struct test_case *test_case);
/* Returns false if `signature` has a trait that is in `sampled_traits` but not in `supported_traits`. */
bool has_supported_traits(const struct feature_support_stats *stats, const struct vffi_signature *signature,
                          const struct isa_level *level);

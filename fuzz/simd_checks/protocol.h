/* The interface of the checker, a program that is built for each architecture:
 *
 *   checker LIBRARY ISA SVE_BITS DIALECT SEED
 *
 * LIBRARY has GROUP_COUNT instances of callee_template.h. The checker prints either COUNTS_FORMAT, or FAILURE_LABEL and
 * a description of the first mismatch. */
#pragma once

#include <stddef.h>

/* The numbers of lane checks, map runs, vector variants, and callee_template.h instances that vffi refused. */
#define COUNTS_FORMAT "counts: %zu %zu %zu %zu\n"
#define FAILURE_LABEL "check failed: " /* fuzz/campaign/in_process.c also searches for this text */

constexpr size_t GROUP_COUNT = 3;

/* Describes the vector type of instance N of callee_template.h, which exports it as an int array named shape_N. */
struct group_shape {
  int type_index; /* the index in lane_types */
  int lane_count;
  int is_scalable, has_variant, has_clones;
};

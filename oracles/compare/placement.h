/* Compares and prints the placements that the runner's probe recorded. All functions are thread-safe. */
#pragma once

#include "oracles/model/class.h"
#include "oracles/model/test_case.h"

/* Selects the placement_span records of `party`: its reads or its writes, according to `access`. */
struct party_access {
  size_t party;
  enum access_kind access;
};

bool has_placement(const struct test_case *test_case, struct party_access access, size_t value_index);

/* Returns whether `a` and `b` locate any byte of value `value_index` differently, and calls `visit` (may be nullptr)
 * for each differing byte range. LOCATION_UNKNOWN equals every location; otherwise LOCATION_LOST equals none. */
typedef void difference_visitor(void *context, struct location a, struct location b);
bool has_placement_difference(const struct test_case *test_case, struct party_access a, struct party_access b,
                              size_t value_index, difference_visitor *visit, void *context);
/* Whether value `value_index` has the same sequence of locations in `a` and `b`. Byte ranges may differ by padding. */
bool has_same_placement(const struct test_case *a, struct party_access access_a, const struct test_case *b,
                        struct party_access access_b, size_t value_index);

/* Prints the placement of value `value_index` for `access`, such as "bytes 0..7 in rdi, bytes 8..15 lost". */
void print_placement(FILE *out, const struct test_case *test_case, struct party_access access, size_t value_index);
/* Returns a label for value `value_index` of `signature`, such as "argument 2 (struct s)". The caller frees it. */
char *format_value_label(const struct vffi_signature *signature, size_t value_index);
/* The kind of `location` as it appears in signs, such as "gpr" or "reference". */
const char *get_location_name(struct location location);

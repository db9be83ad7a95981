/* A table of observed placements, with a row for each value and a column for each probed party. A table owns its
 * strings and lists, and borrows its platform. Not thread-safe. */
#pragma once

#include "oracles/model/test_case.h"

struct placement_row {
  size_t value_index;
  char *label;        /* such as "argument 2 (struct s)" */
  GPtrArray *cells;   /* a string for each column; empty if the party neither reads nor writes the value */
  GPtrArray *layouts; /* a string for each column, with the size, alignment and padding */
  bool has_difference;
};

struct placement_table {
  const struct platform *platform;
  char *origin; /* may be nullptr */
  char *signature;
  GPtrArray *parties;       /* the party name of each column */
  GPtrArray *roles;         /* each column's party name without its version */
  GPtrArray *skip_messages; /* one for each requested party that was skipped */
  GArray *rows;             /* of struct placement_row */
};

/* `named_signature` is the signature of `test_case`, optionally with the user's identifiers. Copies `origin`. */
struct placement_table *create_placement_table(const struct test_case *test_case,
                                               const struct vffi_signature *named_signature, const char *origin);
void free_placement_table(struct placement_table *table);

/* Detects duplicate and missing shards in a merge. A merged run has one struct run_part for each input run; any other
 * run counts as a single run_part. `runs` is a list of struct stored_run, which are only read. */
#pragma once

#include "reports/storage/stored_run.h"

/* Returns a new list of borrowed `runs`, omitting each run whose run_part records all occur in another run. */
GPtrArray *select_distinct_runs(const GPtrArray *runs);
/* Fails if two of `runs` contain the same run_part, because its counters cannot be subtracted from their sum. */
[[nodiscard]] bool validate_disjoint_runs(const GPtrArray *runs, GError **error);
/* Sets `sum->parts` from `runs`, and `sum->failure` to the first missing shard or failed run_part, or to nullptr. */
void set_merged_parts(struct run_report *sum, const GPtrArray *runs);

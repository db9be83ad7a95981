/* Merges stored runs into one. `runs` is a list of struct stored_run, which are only read. */
#pragma once

#include "reports/storage/stored_run.h"

/* Fails if `runs` have corrupt files, different parties or overlapping shards, or mix `run` and `check`. Read-only. */
[[nodiscard]] bool validate_merge(const GPtrArray *runs, GError **error);
/* Stores `runs`, which must have passed validate_merge, as one run in `directory`. The caller frees the result. */
[[nodiscard]] struct stored_run *merge_runs(const GPtrArray *runs, const char *directory, GError **error);

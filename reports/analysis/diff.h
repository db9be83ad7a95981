/* Compares two stored runs, which it only reads. Parties are matched by `roles`, their names without versions, so that
 * two versions of one compiler can be compared. */
#pragma once

#include "reports/model/diff_report.h"
#include "reports/storage/stored_run.h"

/* Compares the classes and placements of `old_run` and `new_run`. With `should_fail_on_new`, a newly found class that
 * is not known also causes exit status 1. The caller frees the result. */
[[nodiscard]] struct diff_report *diff_runs(const struct stored_run *old_run, const struct stored_run *new_run,
                                            bool should_fail_on_new, GError **error);
/* Compares the placement tables of both reports, and fills in `diff->changes` and `diff->compared_table_count`. */
void diff_placements(struct diff_report *diff, const struct run_report *old_report,
                     const struct run_report *new_report);

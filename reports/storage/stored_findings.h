/* Manages the `findings` directory of a stored run, even if the run was moved. The functions keep no state. */
#pragma once

#include "reports/model/report.h"

/* Rewrites the paths and commands of `finding` to refer to its directory under `run_directory`. */
void relocate_finding(struct reported_finding *finding, const char *run_directory);
/* Copies the directory of `finding`, if any, to `destination_run_directory`, and updates the paths in `finding`. */
[[nodiscard]] bool copy_finding_directory(struct reported_finding *finding, const char *source_run_directory,
                                          const char *destination_run_directory, GError **error);
/* Appends to `report` the findings that were saved in `run_directory` after the latest checkpoint. */
void append_unlisted_findings(struct run_report *report, const char *run_directory);

/* validate_finding_directories fails if the directory of a finding of `report` is missing or a symlink. It and
 * remove_temporary_findings also fail if `run_directory`/findings is a symlink. */
[[nodiscard]] bool validate_finding_directories(const struct run_report *report, const char *run_directory,
                                                GError **error);
[[nodiscard]] bool remove_temporary_findings(const char *run_directory, GError **error);

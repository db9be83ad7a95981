/* The report of `abifuzz history`: counts for each stored run. Ownership and thread safety are as in report.h. */
#pragma once

#include "reports/model/report.h"

struct history_entry {
  const char *directory, *start_time, *toolchains;
  const char *failure, *report_url, *diff_url; /* each may be nullptr */
  size_t signature_count, class_count, failing_class_count, first_seen_class_count, cumulative_class_count;
  bool has_diff;
  size_t regression_count, newly_found_count, fixed_count;
};

typedef struct history_report {
  size_t format_version;
  const char *command;
  GPtrArray *entries; /* struct history_entry, oldest first */
} history_report;

void free_history_report(struct history_report *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(history_report, free_history_report)

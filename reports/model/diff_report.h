/* The differences between two stored runs. Ownership and thread safety are as in report.h. */
#pragma once

#include "reports/model/report.h"

enum diff_group : uint8_t {
  DIFF_REGRESSIONS,
  DIFF_NEWLY_FOUND,
  DIFF_FIXED,
  DIFF_STILL_FAILING,
  DIFF_NO_LONGER_TESTED,
  DIFF_GROUP_COUNT
};

struct run_summary {
  const char *directory, *start_time, *toolchains, *verdict;
};

struct value_change {
  const char *label;
  const char *aspect; /* "layout" or "placement" */
  const char *old_text, *new_text;
};

/* A change in the placement of `signature`, shared by several parties. `old_parties` and `new_parties` are parallel. */
struct placement_change {
  const char *origin, *target, *isa, *signature;
  GPtrArray *values; /* struct value_change */
  GPtrArray *old_parties, *new_parties;
};

typedef struct diff_report {
  size_t format_version;
  const char *command;
  const char *failure; /* why the comparison is incomplete, or nullptr */
  struct run_summary old_run, new_run;
  bool should_fail_on_new;
  GPtrArray *groups[DIFF_GROUP_COUNT]; /* struct reported_finding, one for each class */
  GPtrArray *changes;                  /* struct placement_change */
  size_t compared_table_count;
} diff_report;

void free_diff_report(struct diff_report *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(diff_report, free_diff_report)

/* Whether `finding`, in `group`, causes exit status 1. has_failing_diff_findings tests every finding of `diff`. */
bool is_failing_diff_finding(const struct diff_report *diff, enum diff_group group,
                             const struct reported_finding *finding);
bool has_failing_diff_findings(const struct diff_report *diff);

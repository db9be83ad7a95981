/* Plain-text descriptions that several formats include. The caller frees each non-const result. */
#pragma once

#include "oracles/triage/coverage.h"
#include "reports/formats/formats.h"

/* Returns `finding->title`, which comes from the known list, or `finding->cause` if the title is empty. */
const char *get_finding_title(const struct reported_finding *finding);
/* Returns the kind, platform and class of `finding`, such as "self on x86_64-sysv avx, new class 1-0a1b2c3d4e". */
char *format_finding_headline(const struct reported_finding *finding);
/* Returns a copy of the one-line `signature` with a newline after each top-level declaration but the last. */
char *split_signature_lines(const char *signature);
char *describe_fixed_class(const struct fixed_class *class);

struct diff_group_labels {
  const char *status, *heading;
};
extern const struct diff_group_labels diff_group_labels[DIFF_GROUP_COUNT];

char *format_diff_summary_line(const struct diff_report *diff);
char *format_change_headline(const struct placement_change *change);
char *format_change_details(const struct placement_change *change);

/* Returns the summary lines on the parties, type coverage and signature sources of `report`. */
char *format_run_notes(const struct run_report *report);
/* The lines of format_run_notes about --skip: the waived functions, and each pattern that matches no function. */
char *format_waiver_notes(const struct run_report *report);

enum value_role : uint8_t { VALUE_ROLE_ARGUMENT, VALUE_ROLE_RESULT, VALUE_ROLE_VARIADIC, VALUE_ROLE_COUNT };
/* Returns the element of `report->coverage` for `target`, or nullptr. */
const struct target_coverage *find_target_coverage(const struct run_report *report, const struct target *target);
size_t count_covered_values(const struct target_coverage *coverage, enum covered_kind kind, enum value_role role);

/* format_placement_table formats `table` as text, indented by four spaces. format_explain_tables formats all of
 * `report->tables` if `report->command` is "explain", and otherwise returns "". */
char *format_placement_table(const struct reported_table *table);
char *format_explain_tables(const struct run_report *report);

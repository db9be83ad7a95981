/* Converts triage results to report records. Each record is a deep copy, which the caller frees. */
#pragma once

#include "oracles/triage/results.h"
#include "reports/model/report.h"

/* The returned report has nullptr `settings`, `progress`, `id` and `signature_log`. */
struct run_report *create_run_report(const struct results *results);
struct reported_finding *create_reported_finding(const struct finding *finding);
struct reported_table *create_reported_table(const struct placement_table *table);
/* Returns `signature` on one line, for use as the argument of `check -e`. */
char *join_signature_lines(const char *signature);

/* The output formats. Each is one source file and one row of the table in formats.c. The writers keep no state, and
 * report write errors through ferror. */
#pragma once

#include <stdio.h>

#include "reports/model/diff_report.h"
#include "reports/model/doctor_report.h"
#include "reports/model/history_report.h"

/* A writer is nullptr if the format does not support that report type. */
struct report_format {
  const char *name; /* the value of --format */
  void (*write_run)(FILE *out, const struct run_report *report, bool should_show_gdb);
  void (*write_diff)(FILE *out, const struct diff_report *diff);
  void (*write_history)(FILE *out, const struct history_report *history);
  void (*write_doctor)(FILE *out, const struct doctor_report *doctor);
};

extern const struct report_format text_format, json_format, junit_format, markdown_format, html_format;

/* Returns the format called `name`, or nullptr with an `error` that lists the valid names. */
[[nodiscard]] const struct report_format *find_report_format(const char *name, GError **error);

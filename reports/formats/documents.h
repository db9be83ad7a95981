/* Markdown documents that are written from triage results instead of a report. */
#pragma once

#include <stdio.h>

#include "oracles/model/finding.h"
#include "oracles/reproducer/reproducer.h"

/* Returns the text of report.md, the bug report for `finding` and its `reproducer`. The caller frees it. */
char *format_bug_report(const struct finding *finding, const struct reproducer *reproducer);
/* Writes the Markdown output of `abifuzz classes`. `classes` is a list of struct class, each with `known` set. */
void write_class_list(FILE *out, const GPtrArray *classes);

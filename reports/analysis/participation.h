/* Detects compilers in `report` that failed to compile their signatures. Each function returns an error message about
 * the first compiler that meets its condition, or nullptr if none does. The caller frees the message. */
#pragma once

#include "reports/model/report.h"

/* Returns an error message if a compiler rejected a signature of standard C types, or all signatures of a target. */
char *describe_rejecting_compiler(const struct run_report *report);
/* Returns an error message if a compiler compiled nothing, because every signature has a type that it lacks. */
char *describe_compiler_lacking_types(const struct run_report *report);

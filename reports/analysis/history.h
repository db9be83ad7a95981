/* Computes trends over stored runs, which it only reads. */
#pragma once

#include "reports/model/history_report.h"

/* Summarizes the stored runs in `paths`, a string list with the oldest run first. The caller frees the result. */
[[nodiscard]] struct history_report *create_history_report(const GPtrArray *paths, GError **error);

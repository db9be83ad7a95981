/* Prints one row for each benchmark goal, with the costs of abifuzz and of a baseline, `peer`. Not thread-safe. */
#pragma once

#include <stddef.h>

/* `ours` and `peer` are costs. AT_LEAST requires peer / ours >= goal, and AT_MOST requires ours / peer <= goal. */
enum bound { AT_LEAST, AT_MOST };

struct row {
  const char *name, *unit, *peer_name;
  double ours, peer;
  enum bound bound;
  double goal;
  double limit; /* a lower bound on `ours`, which gives the best possible ratio; unused if `limit_name` is nullptr */
  const char *limit_name;
};

/* Accumulates rows that have the same unit, peer and bound. Zero-initialized. */
struct row_summary {
  struct row worst;
  size_t count;
  double our_log_sum, peer_log_sum, limit_log_sum;
};

/* Unless `is_json`, report_row prints each row immediately. Otherwise end_result_table prints all rows. */
void begin_result_table(bool is_json);
void report_row(struct row row);
void end_result_table();
void add_summary_row(struct row_summary *summary, struct row row);
/* Returns a row with the geometric means of `summary`, which must not be empty. */
struct row compute_mean_row(struct row_summary summary, const char *name);
/* Returns an interned string, which is never freed. */
[[gnu::format(printf, 1, 2)]] const char *format_label(const char *format, ...);

#include "tools/benchmark/rows.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "oracles/support/error.h"

static json_t *rows; /* the JSON array of reported rows, or nullptr for text output */

void begin_result_table(bool is_json) {
  rows = is_json ? json_array() : nullptr;
  if (!is_json)
    printf("%-58s %10s %10s %-5s %7s %9s %-4s %s\n", "", "ours", "peer", "", "ratio", "goal", "", "peer");
}

static double compute_ratio(struct row row, double cost) {
  return row.bound == AT_LEAST ? row.peer / cost : cost / row.peer;
}

void report_row(struct row row) {
  double ratio = compute_ratio(row, row.ours);
  bool is_met = row.bound == AT_LEAST ? ratio >= row.goal : ratio <= row.goal;
  const char *bound = row.bound == AT_LEAST ? ">=" : "<=";
  if (rows) {
    json_t *best_ratio = row.limit_name ? json_real(compute_ratio(row, row.limit)) : nullptr;
    json_array_append_new(rows, json_pack("{s:s, s:f, s:f, s:b, s:s, s:f, s:f, s:s, s:s, s:o*, s:s*}", "name", row.name,
                                          "ratio", ratio, "goal", row.goal, "met", is_met, "bound", bound, "ours",
                                          row.ours, "peer", row.peer, "unit", row.unit, "peer_name", row.peer_name,
                                          "limit", best_ratio, "limit_name", row.limit_name));
    return;
  }
  printf("%-58s %10.4g %10.4g %-5s %7.2f %2s %6g %-4s %s", row.name, row.ours, row.peer, row.unit, ratio, bound,
         row.goal, is_met ? "met" : "MISS", row.peer_name);
  if (row.limit_name && !is_met)
    printf("; limit %.2f, by %s", compute_ratio(row, row.limit), row.limit_name);
  putchar('\n');
  fflush(stdout);
}

void end_result_table() {
  if (!rows)
    return;
  json_t *document = json_pack("{s:o}", "rows", rows);
  json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
  putchar('\n');
  json_decref(document);
  rows = nullptr;
}

void add_summary_row(struct row_summary *summary, struct row row) {
  summary->our_log_sum += log(row.ours);
  summary->peer_log_sum += log(row.peer);
  summary->limit_log_sum += log(row.limit);
  if (!summary->count++ || row.ours / row.peer > summary->worst.ours / summary->worst.peer)
    summary->worst = row;
}

struct row compute_mean_row(struct row_summary summary, const char *name) {
  struct row mean = summary.worst;
  mean.name = name;
  mean.ours = exp(summary.our_log_sum / (double)summary.count);
  mean.peer = exp(summary.peer_log_sum / (double)summary.count);
  mean.limit = exp(summary.limit_log_sum / (double)summary.count);
  return mean;
}

const char *format_label(const char *format, ...) {
  g_autofree char *label = FORMAT_ARGUMENTS(format);
  return g_intern_string(label);
}

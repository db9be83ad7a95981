/* Maintains the `waivers` of a run report. */
#include <fnmatch.h>

#include "reports/model/report_schema.h"

/* Returns a new string list, sorted and without duplicates. Either argument may be nullptr. */
static GPtrArray *create_sorted_union(const GPtrArray *first, const GPtrArray *second) {
  g_autoptr(GPtrArray) strings = first ? copy_string_list(first) : create_string_list();
  if (second)
    append_string_list(strings, second);
  sort_strings(strings);
  GPtrArray *result = create_string_list();
  for (size_t i = 0; i < strings->len; i++)
    if (!i || !g_str_equal(get_string(strings, i), get_string(strings, i - 1)))
      append_string(result, get_string(strings, i));
  return result;
}

static bool matches_any_name(const char *pattern, const GPtrArray *names) {
  FOR_EACH_POINTER (const char, name, names)
    if (fnmatch(pattern, name, 0) == 0)
      return true;
  return false;
}

void add_report_waivers(struct run_report *report, const struct reported_waivers *other) {
  static const struct reported_waivers empty = {};
  const struct reported_waivers *current = report->waivers ? report->waivers : &empty;
  other = other ? other : &empty;
  g_autoptr(GPtrArray) names = create_sorted_union(current->function_names, other->function_names);
  g_autoptr(GPtrArray) patterns = create_sorted_union(current->unmatched_patterns, other->unmatched_patterns);
  g_autoptr(GPtrArray) unmatched_patterns = create_string_list();
  FOR_EACH_POINTER (const char, pattern, patterns)
    if (!matches_any_name(pattern, names))
      append_string(unmatched_patterns, pattern);
  struct reported_waivers sum = {0, names->len, names, unmatched_patterns};
  FOR_EACH_POINTER (const struct reported_finding, finding, report->findings)
    sum.finding_count += finding->is_waived;
  free_record(&reported_waivers_schema, report->waivers);
  report->waivers =
      sum.finding_count || names->len || patterns->len ? copy_record(&reported_waivers_schema, &sum) : nullptr;
}

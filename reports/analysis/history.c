#include "reports/analysis/history.h"

#include "reports/model/report_schema.h"
#include "reports/storage/stored_run.h"

/* Returns the relative URL of `page_name` in `run->directory`; nullptr if that path is missing or absolute. */
static char *create_page_url(const struct stored_run *run, const char *page_name) {
  g_autofree char *path = g_strdup_printf("%s/%s", run->directory, page_name);
  return !g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_EXISTS) ? g_uri_escape_string(path, "/", false)
                                                                            : nullptr;
}

/* Appends the counts of `run` to `history`. Adds its class ids to `class_ids`, the set of those of earlier runs. */
static void append_history_entry(struct history_report *history, const struct stored_run *run, GHashTable *class_ids) {
  const struct run_report *report = run->report;
  size_t first_seen_count = 0;
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings)
    first_seen_count += g_hash_table_add(class_ids, g_strdup(finding->class_id));
  g_autofree char *toolchains = format_run_toolchains(report);
  g_autofree char *report_url = create_page_url(run, "report.html");
  g_autofree char *diff_url = create_page_url(run, "diff.html");
  /* diff.json is optional, and is empty while the nightly CI job is writing it. */
  g_autofree char *diff_path = g_strconcat(run->directory, "/diff.json", nullptr);
  g_autoptr(diff_report) diff = read_record(&diff_report_schema, diff_path, nullptr);
  struct history_entry entry = {.directory = run->directory,
                                .start_time = get_text_or_empty(report->start_time),
                                .toolchains = toolchains,
                                .failure = has_text(report->failure) ? report->failure : nullptr,
                                .report_url = report_url,
                                .diff_url = diff_url,
                                .signature_count = report->signature_count,
                                .class_count = report->findings->len,
                                .failing_class_count = count_failing_reported_findings(report),
                                .first_seen_class_count = first_seen_count,
                                .cumulative_class_count = g_hash_table_size(class_ids),
                                .has_diff = diff != nullptr,
                                .regression_count = diff ? diff->groups[DIFF_REGRESSIONS]->len : 0,
                                .newly_found_count = diff ? diff->groups[DIFF_NEWLY_FOUND]->len : 0,
                                .fixed_count = diff ? diff->groups[DIFF_FIXED]->len : 0};
  append_record(&history_entry_schema, history->entries, &entry);
}

/* Keeps one run in memory at a time, since `paths` may have thousands of entries. */
struct history_report *create_history_report(const GPtrArray *paths, GError **error) {
  g_autoptr(history_report) history = copy_record(
      &history_report_schema, &(struct history_report){.format_version = REPORT_FORMAT_VERSION, .command = "history"});
  g_autoptr(GHashTable) class_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  FOR_EACH_POINTER (char, path, paths) {
    g_autoptr(stored_run) run = load_stored_run(path, error);
    if (!run)
      return nullptr;
    append_history_entry(history, run, class_ids);
  }
  return g_steal_pointer(&history);
}

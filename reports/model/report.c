#include "reports/model/report.h"

#include <inttypes.h>

#include "oracles/model/party_id.h"
#include "oracles/reproducer/reproducer.h"
#include "reports/model/report_schema.h"

struct run_report *copy_run_report(const struct run_report *report) {
  return copy_record(&run_report_schema, report);
}

void free_run_report(struct run_report *report) {
  free_record(&run_report_schema, report);
}

void free_reported_platform(struct reported_platform *platform) {
  free_record(&reported_platform_schema, platform);
}

void free_reported_finding(struct reported_finding *finding) {
  free_record(&reported_finding_schema, finding);
}

void free_reported_table(struct reported_table *table) {
  free_record(&reported_table_schema, table);
}

void free_diff_report(struct diff_report *diff) {
  free_record(&diff_report_schema, diff);
}

void free_history_report(struct history_report *history) {
  free_record(&history_report_schema, history);
}

struct run_report *read_run_report(const char *path, GError **error) {
  return read_record(&run_report_schema, path, error);
}

/* Each set_report_ function copies before it frees, since its last argument may point into the old value. */
void set_report_text(const char **field, const char *text) {
  [[maybe_unused]] g_autofree const char *old_text = *field;
  *field = copy_printable_text(text);
}

void set_report_settings(struct run_report *report, const struct run_settings *settings) {
  struct run_settings *copy = copy_record(&run_settings_schema, settings);
  free_record(&run_settings_schema, report->settings);
  report->settings = copy;
}

void set_report_progress(struct run_report *report, const struct run_progress *progress) {
  struct run_progress *copy = copy_record(&run_progress_schema, progress);
  free_record(&run_progress_schema, report->progress);
  report->progress = copy;
}

void set_finding_directory(struct reported_finding *finding, const char *directory) {
  g_autofree char *case_file = directory ? g_strconcat(directory, "/case.h", nullptr) : nullptr;
  g_autofree char *operand = quote_shell_word(directory ? directory : finding->signature);
  g_autofree char *target = quote_shell_word(finding->target);
  g_autofree char *isa = quote_shell_word(finding->isa);
  g_autofree char *command = directory
                                 ? g_strdup_printf("abifuzz repro %s", operand)
                                 : g_strdup_printf("abifuzz check --target %s --isa %s -e %s", target, isa, operand);
  set_report_text(&finding->case_file, case_file);
  set_report_text(&finding->directory, directory);
  set_report_text(&finding->replay_command, command);
}

bool is_campaign_report(const struct run_report *report) {
  return g_str_equal(report->command, "run");
}

bool is_failing_finding(const struct run_report *report, const struct reported_finding *finding) {
  return is_campaign_report(report) ? !finding->is_known : !finding->is_waived;
}

size_t count_failing_reported_findings(const struct run_report *report) {
  size_t count = 0;
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings)
    count += is_failing_finding(report, finding);
  return count;
}

bool is_failing_diff_finding(const struct diff_report *diff, enum diff_group group,
                             const struct reported_finding *finding) {
  if (finding->is_waived)
    return false;
  return group == DIFF_REGRESSIONS || (group == DIFF_NEWLY_FOUND && diff->should_fail_on_new && !finding->is_known);
}

bool has_failing_diff_findings(const struct diff_report *diff) {
  for (enum diff_group group = 0; group < DIFF_GROUP_COUNT; group++)
    FOR_EACH_POINTER (struct reported_finding, finding, diff->groups[group])
      if (is_failing_diff_finding(diff, group, finding))
        return true;
  return false;
}

struct reported_finding *find_reported_finding(const struct run_report *report, const char *class_id) {
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings)
    if (g_str_equal(finding->class_id, class_id))
      return finding;
  return nullptr;
}

struct reported_platform *find_reported_platform(const struct run_report *report, const char *target, const char *isa) {
  return find_record(&reported_platform_schema, report->platforms,
                     &(struct reported_platform){.target = target, .isa = isa});
}

struct reported_party *find_reported_party(const struct reported_platform *platform, const char *name) {
  return find_record(&reported_party_schema, platform->parties, &(struct reported_party){.name = name});
}

char *format_run_summary_line(const struct run_report *report) {
  GString *verdict = g_string_new("");
  size_t finding_count = count_failing_reported_findings(report);
  g_string_printf(verdict, "%zu signature%s in %.1f s", report->signature_count,
                  get_plural_suffix(report->signature_count), report->seconds);
  if (is_campaign_report(report))
    g_string_append_printf(verdict, ", seed %" PRIu64, report->seed);
  if (finding_count || !has_text(report->failure))
    g_string_append_printf(verdict, ": %zu %sfinding%s", finding_count, is_campaign_report(report) ? "new " : "",
                           get_plural_suffix(finding_count));
  const struct reported_waivers *waivers = report->waivers;
  if (waivers)
    g_string_append_printf(verdict, "; waived %zu finding%s and %zu function%s", waivers->finding_count,
                           get_plural_suffix(waivers->finding_count), waivers->function_count,
                           get_plural_suffix(waivers->function_count));
  return g_string_free(g_string_append(verdict, has_text(report->failure) ? "; INCOMPLETE" : ""), false);
}

char *format_run_toolchains(const struct run_report *report) {
  g_autoptr(GPtrArray) toolchains = create_string_list();
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms) {
    FOR_EACH_POINTER (struct reported_party, party, platform->parties) {
      if (!has_text(party->version))
        continue;
      g_autofree char *toolchain = g_strdup_printf("%s %s", parse_party_id(party->name).product, party->version);
      append_unique_string(toolchains, toolchain);
    }
  }
  sort_strings(toolchains);
  return join_strings(toolchains, ", ");
}

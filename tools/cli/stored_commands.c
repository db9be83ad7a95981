/* The commands that read stored runs: `report`, `diff`, `merge` and `history`. */
#include <sys/stat.h>

#include "reports/analysis/diff.h"
#include "reports/analysis/history.h"
#include "reports/analysis/merge.h"
#include "tools/cli/commands.h"

/* Loads the stored run at each of `paths`. Returns a list of struct stored_run, or nullptr on an error. */
static GPtrArray *load_stored_runs(const GPtrArray *paths, GError **error) {
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)free_stored_run);
  FOR_EACH_POINTER (const char, path, paths) {
    struct stored_run *run = load_stored_run(path, error);
    if (!run)
      return nullptr;
    g_ptr_array_add(runs, run);
  }
  return g_steal_pointer(&runs);
}

/* Prints a stored run. The exit status does not depend on the run's findings or failure. */
bool execute_report(struct options *options, enum exit_status *, GError **error) {
  g_autoptr(stored_run) run = load_stored_run(get_string(options->paths, 0), error);
  if (!run)
    return classify_error(error, CLI_ERROR_INPUT);
  options->format->write_run(stdout, run->report, false);
  return flush_report_output(nullptr, error);
}

/* Compares two stored runs. A regression gives EXIT_STATUS_FINDINGS even if the comparison is incomplete. */
bool execute_diff(struct options *options, enum exit_status *status, GError **error) {
  g_autoptr(GPtrArray) runs = load_stored_runs(options->paths, error);
  g_autoptr(diff_report) diff =
      runs ? diff_runs(runs->pdata[0], runs->pdata[1], options->should_fail_on_new, error) : nullptr;
  if (!diff)
    return classify_error(error, CLI_ERROR_INPUT);
  options->format->write_diff(stdout, diff);
  *status = has_failing_diff_findings(diff) ? EXIT_STATUS_FINDINGS : EXIT_STATUS_CLEAN;
  return flush_report_output(*status == EXIT_STATUS_FINDINGS ? nullptr : diff->failure, error);
}

static bool validate_output_directory(const char *directory, const GPtrArray *runs, GError **error) {
  struct stat output;
  struct stat input;
  FOR_EACH_POINTER (const struct stored_run, run, runs)
    if (stat(directory, &output) == 0 && stat(run->directory, &input) == 0 && output.st_dev == input.st_dev &&
        output.st_ino == input.st_ino)
      return set_error(error, "--out is '%s', which is one of the input runs; expected another directory", directory);
  return true;
}

bool execute_merge(struct options *options, enum exit_status *status, GError **error) {
  g_autoptr(GPtrArray) runs = load_stored_runs(options->paths, error);
  if (!runs || !validate_merge(runs, error) || !validate_output_directory(options->output_directory, runs, error))
    return classify_error(error, CLI_ERROR_INPUT);
  g_autoptr(stored_run) merged = merge_runs(runs, options->output_directory, error);
  if (!merged)
    return false;
  options->format->write_run(stdout, merged->report, false);
  *status = count_failing_reported_findings(merged->report) ? EXIT_STATUS_FINDINGS : EXIT_STATUS_CLEAN;
  return flush_report_output(merged->report->failure, error);
}

bool execute_history(struct options *options, enum exit_status *, GError **error) {
  g_autoptr(history_report) history = create_history_report(options->paths, error);
  if (!history)
    return classify_error(error, CLI_ERROR_INPUT);
  options->format->write_history(stdout, history);
  return flush_report_output(nullptr, error);
}

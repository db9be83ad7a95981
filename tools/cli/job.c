#include "tools/cli/job.h"

#include <signal.h>
#include <unistd.h>

#include "oracles/support/files.h"
#include "oracles/triage/known_list.h"
#include "reports/analysis/participation.h"
#include "reports/model/from_results.h"
#include "reports/storage/finding_directory.h"

static struct cancellation *signal_cancellation;

static void handle_interrupt(int) {
  interrupt_run(signal_cancellation);
}

static void set_interrupt_handler(void (*handler)(int)) {
  signal(SIGINT, handler);
  signal(SIGTERM, handler);
  if (signal(SIGHUP, handler) == SIG_IGN) /* keep an inherited SIG_IGN, such as nohup's */
    signal(SIGHUP, SIG_IGN);
}

static void update_progress(void *context, size_t test_case_count) {
  struct job *job = context;
  job->executed_count += test_case_count;
  if (job->should_show_progress)
    fprintf(stderr, "\r%.0f s: %zu signatures run, %zu %sfindings\033[K", get_monotonic_seconds() - job->start_time,
            job->executed_count, count_failing_findings(job->results) - job->waived_finding_count,
            job->results->metadata.is_campaign ? "new " : "");
}

/* Saves `finding`. A campaign saves the finding of a known class only with --out, since every campaign repeats it. */
static void handle_finding(void *context, struct finding *finding, const struct evidence *evidence) {
  struct job *job = context;
  finding->seconds = get_monotonic_seconds() - job->start_time;
  job->waived_finding_count += is_finding_waived(&job->waivers, finding);
  bool should_save = job->options->output_directory || !job->results->metadata.is_campaign || !finding->class->known;
  bool was_saved = job->resumed_report && find_reported_finding(job->resumed_report, finding->class->id);
  const char *run_id = job->stored_run ? job->stored_run->id : nullptr;
  g_autoptr(GError) error = nullptr;
  if (should_save && !was_saved &&
      !save_finding(job->output_directory, run_id, job->registry, finding, evidence, &error))
    cancel_job(job, error);
  update_progress(job, 0);
}

static void log_outcome(void *context, const struct triage_outcome *outcome) {
  struct job *job = context;
  if (job->stored_run)
    append_triage_outcome(&job->stored_run->log, outcome);
}

/* Loads the built-in and --known lists. An invalid built-in list, an installation error, only sets `builtin_error`. */
static bool load_known_lists(struct job *job, GError **builtin_error, GError **error) {
  g_autofree char *builtin_path = g_build_filename(job->options->toolchains.data_directory, "corpus/known", nullptr);
  if (!job->options->is_blind && !load_known_classes(builtin_path, job->results->classes, builtin_error))
    return true;
  size_t builtin_count = job->results->classes->len;
  FOR_EACH_POINTER (const char, path, job->options->known_paths)
    if (!load_known_classes(path, job->results->classes, error))
      return classify_error(error, CLI_ERROR_INPUT);
  enum command command = job->options->command;
  if (command == COMMAND_CHECK || command == COMMAND_EXPLAIN || command == COMMAND_SHRINK)
    add_waived_classes(&job->waivers, job->results->classes, builtin_count);
  return true;
}

static bool open_stored_run(struct job *job, GError **error) {
  if (job->stored_run)
    return create_directories(job->output_directory, error) && reopen_stored_run(job->stored_run, error);
  job->stored_run = create_stored_run(job->output_directory, error);
  return job->stored_run;
}

struct job *create_job(const struct options *options, struct stored_run *resumed_run, GError **error) {
  bool has_run_report = options->command != COMMAND_DOCTOR && options->command != COMMAND_CLASSES;
  g_autoptr(owned_job) job = g_new(struct job, 1);
  *job = (struct job){.options = options,
                      .context = create_run_context(options->job_count),
                      .output_directory = options->output_directory
                                              ? g_strdup(options->output_directory)
                                              : g_build_filename(g_get_user_state_dir(), "abifuzz", nullptr),
                      .stored_run = resumed_run,
                      .resumed_report = resumed_run ? copy_run_report(resumed_run->report) : nullptr,
                      .settings = {.shard_index = options->shard_index,
                                   .shard_count = options->shard_count,
                                   .skip_patterns = options->skip_patterns},
                      .waivers = create_waivers(options->skip_patterns),
                      .start_time = get_monotonic_seconds(),
                      .should_show_progress = has_run_report && isatty(STDERR_FILENO)};
  signal_cancellation = job->context->cancellation;
  set_interrupt_handler(handle_interrupt);
  job->registry = create_toolchain_registry(job->context, &options->toolchains);
  job->results = create_results((struct run_metadata){.command = options->command_name,
                                                      .is_campaign = options->command == COMMAND_RUN,
                                                      .seed = options->seed,
                                                      .skip_messages = job->registry->skip_messages});
  job->queue = create_triage_queue(job->registry, job->results);
  job->queue->listener = (struct triage_listener){
      .on_finding = handle_finding, .on_progress = update_progress, .on_outcome = log_outcome, .context = job};
  job->queue->should_always_shrink = options->command == COMMAND_SHRINK;

  g_autoptr(GError) builtin_error = nullptr;
  g_autoptr(GError) storage_error = nullptr;
  if (!load_known_lists(job, &builtin_error, error))
    return nullptr;
  if (has_run_report && options->output_directory && !open_stored_run(job, &storage_error))
    cancel_job(job, storage_error);
  if (builtin_error)
    cancel_job(job, builtin_error);
  update_progress(job, 0);
  return g_steal_pointer(&job);
}

void free_job(struct job *job) {
  free_triage_queue(job->queue);
  clear_waivers(&job->waivers);
  free_results(job->results);
  free_toolchain_registry(job->registry);
  set_interrupt_handler(SIG_DFL);
  free_run_context(job->context);
  g_clear_pointer(&job->stored_run, free_stored_run);
  g_clear_pointer(&job->resumed_report, free_run_report);
  GPtrArray *lists[] = {job->settings.targets,        job->settings.levels,      job->settings.parties,
                        job->settings.party_versions, job->settings.known_paths, job->settings.replay_paths};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    g_clear_pointer(&lists[i], g_ptr_array_unref);
  g_free(job->output_directory);
  g_free(job);
}

/* Creates a report of `job->results` plus any `job->resumed_report`. `progress` is the --resume state, or nullptr. */
static struct run_report *create_job_report(struct job *job, const struct run_progress *progress) {
  job->results->metadata.seconds = get_monotonic_seconds() - job->start_time;
  struct run_report *report = create_run_report(job->results);
  apply_waivers(&job->waivers, job->results, report);
  if (job->resumed_report) {
    g_autoptr(run_report) continuation = report;
    report = copy_run_report(job->resumed_report);
    add_run_report(report, continuation, true);
  }
  set_report_settings(report, &job->settings);
  set_report_progress(report, progress);
  return report;
}

static void store_report(struct job *job, struct run_report *report) {
  g_autoptr(GError) error = nullptr;
  if (!save_stored_run(job->stored_run, report, &error))
    cancel_job(job, error);
}

static bool is_stored_run_open(const struct job *job) {
  return job->stored_run && job->stored_run->log.file;
}

void save_checkpoint(struct job *job, const struct run_progress *progress) {
  if (!is_stored_run_open(job) || is_cancelled(job->context->cancellation))
    return;
  g_autoptr(run_report) report = create_job_report(job, progress);
  set_report_text(&report->failure, "the run has not finished");
  store_report(job, report);
}

/* Returns an allocated message that says why `report` is incomplete, or nullptr. A compiler that rejects standard C is
 * always a failure, since it is broken or misconfigured; skipped work is a failure only if no finding fails the run. */
static char *describe_failure(const struct job *job, const struct run_report *report) {
  if (is_cancelled(job->context->cancellation))
    return g_strdup(get_cancellation_reason(job->context->cancellation));
  char *rejection = describe_rejecting_compiler(report);
  if (rejection || count_failing_reported_findings(report))
    return rejection;
  const struct run_counters *counters = &job->results->counters;
  bool is_campaign = job->results->metadata.is_campaign;
  if (!report->signature_count && !counters->was_replayed_in_process &&
      (is_campaign || !counters->simd_checks.lane_operations) && !job->is_empty_shard && !job->has_compared_layouts)
    return g_strdup("no signature was checked: the report's 'signatures' count is 0");
  if (job->has_unmet_request)
    return g_strdup("a target, ISA level or function from the options or input files was skipped; the report's "
                    "'Left out' list (JSON key 'left_out') names it and gives the reason");
  for (size_t i = 0; !is_campaign && i < MAX_PLATFORMS; i++)
    if (counters->platforms[i].uncalled_count)
      return g_strdup_printf(
          "%zu signature%s could not be called on target %s at ISA level %s", counters->platforms[i].uncalled_count,
          get_plural_suffix(counters->platforms[i].uncalled_count), counters->platforms[i].platform->target->name,
          counters->platforms[i].platform->level->name);
  return job->options->toolchains.compilers->len && job->options->shard_count == 1
             ? describe_compiler_lacking_types(report)
             : nullptr;
}

static void update_report_failure(const struct job *job, struct run_report *report) {
  g_autofree char *failure = describe_failure(job, report);
  set_report_text(&report->failure, failure);
}

bool finish_job(struct job *job, enum exit_status *status, GError **error) {
  if (job->should_show_progress)
    fputs("\r\033[K", stderr);
  g_autoptr(run_report) report = create_job_report(job, nullptr);
  update_report_failure(job, report);
  if (is_stored_run_open(job)) {
    /* A cancelled campaign keeps its last checkpoint, for --resume. The checkpoint's `failure` is already set. */
    if (is_cancelled(job->context->cancellation) && job->stored_run->report && job->stored_run->report->progress)
      (void)record_run_failure(job->stored_run, get_cancellation_reason(job->context->cancellation), nullptr);
    else
      store_report(job, report);
    update_report_failure(job, report);
  }
  signal(SIGPIPE, SIG_IGN); /* a closed pipe must not prevent the removal of the scratch directory */
  job->options->format->write_run(stdout, report, job->options->should_show_gdb);
  *status = count_failing_reported_findings(report) ? EXIT_STATUS_FINDINGS : EXIT_STATUS_CLEAN;
  return flush_report_output(report->failure, error);
}

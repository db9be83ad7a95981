/* A job is the state of one command that runs test cases: its toolchains, triage queue, results and stored run. The job
 * also prints the progress line, saves findings and checkpoints, and determines the exit status. It installs signal
 * handlers, so only one job may exist at a time. Not thread-safe. */
#pragma once

#include "oracles/triage/queue.h"
#include "reports/storage/stored_run.h"
#include "tools/cli/commands.h"
#include "tools/cli/waivers.h"

/* It owns everything except `options`, `settings.input_hash` and `settings.skip_patterns`. */
struct job {
  const struct options *options;
  struct run_context *context;
  struct toolchain_registry *registry;
  struct results *results;
  struct triage_queue *queue;
  char *output_directory;            /* --out, or else the user's state directory */
  struct stored_run *stored_run;     /* nullptr without --out */
  struct run_report *resumed_report; /* the checkpoint that the job continues, or nullptr */
  struct run_settings settings;      /* copied into each run_report */
  struct waivers waivers;
  double start_time;
  size_t executed_count, waived_finding_count; /* for the progress line */
  bool should_show_progress;
  bool has_unmet_request;    /* an explicitly requested target, ISA level or function was skipped */
  bool has_compared_layouts; /* two compilers measured a header, which is a result even without a signature */
  bool is_empty_shard;       /* all signatures belong to other shards */
};

/* Creates a job, which takes ownership of `resumed_run` (nullptr without --resume). Fails if a --known list is invalid.
 * Any other error calls cancel_job, so that the error appears in the report. */
[[nodiscard]] struct job *create_job(const struct options *options, struct stored_run *resumed_run, GError **error);
void free_job(struct job *job);
typedef struct job owned_job; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_job, free_job)

/* With --out, stores the current results of `job`. `progress` is nullptr unless the run can be resumed. */
void save_checkpoint(struct job *job, const struct run_progress *progress);
/* Stores and prints the report of `job`, and sets the exit `*status`. Fails if the results are incomplete. */
[[nodiscard]] bool finish_job(struct job *job, enum exit_status *status, GError **error);

/* Returns whether --skip matches `name`, and if so counts the function as waived. The caller must then neither test the
 * function nor report it as skipped. */
static inline bool waive_function(struct job *job, const char *name) {
  return add_waived_function(&job->waivers, name);
}

static inline void cancel_job(struct job *job, const GError *error) {
  cancel_run(job->context->cancellation, "%s", error->message);
}

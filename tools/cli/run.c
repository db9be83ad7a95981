/* The `run` command: replays case files, runs the SIMD checks and the campaign, and then calls find_fixed_classes. */
#include "fuzz/simd_checks/simd_checks.h"
#include "oracles/triage/fixed_classes.h"
#include "tools/cli/inputs.h"
#include "tools/cli/resume.h"
#include "tools/cli/submission.h"

/* The signatures of a panel never change. A different set needs a new directory, corpus/panel/2. */
#define PANEL_DIRECTORY "corpus/panel/1"

struct run {
  struct job *job;
  struct campaign campaign;
};

static void save_run_checkpoint(void *context) {
  struct run *run = context;
  save_campaign_checkpoint(run->job, &run->campaign);
}

/* Tests the case files in `list`, only on platforms that the campaign has selected. */
static void replay_case_files(struct run *run, const struct input_list *list) {
  g_autoptr(GArray) parsed_inputs = CREATE_ARRAY(struct parsed_input);
  FOR_EACH_POINTER (const struct input, input, list->inputs) {
    struct parsed_input parsed = {.file = &input->file};
    const char *isa = input->file.values[KEY_ISA];
    for (size_t t = 0; t < TARGET_COUNT; t++) {
      const struct platform_choice *choice = &run->campaign.choices[t];
      for (size_t i = 0; (!input->file.target || input->file.target == &targets[t]) && i < choice->count; i++) {
        const struct platform *platform = choice->platforms[i];
        if (isa ? platform->level == find_isa_level(&targets[t], isa) : !platform->level->sve_bits)
          parsed.choices[t].platforms[parsed.choices[t].count++] = platform;
      }
    }
    parse_input_for_selected_targets(run->job, &parsed);
    APPEND(parsed_inputs, parsed);
  }
  test_parsed_inputs(run->job, parsed_inputs);
}

static void run_campaign_phases(struct run *run, const struct input_list *replay_list) {
  struct job *job = run->job;
  job->queue->is_replaying = true;
  if (job->resumed_report)
    restore_progress(job, &run->campaign);
  save_run_checkpoint(run);
  if (job->queue->is_replaying) {
    replay_case_files(run, replay_list);
    run_initial_simd_checks(job->queue, &run->campaign);
    job->queue->is_replaying = false;
    save_run_checkpoint(run);
  }
  run_campaign(job->queue, &run->campaign);
  run_final_simd_checks(job->queue, &run->campaign);
  find_fixed_classes(job->context, job->results);
}

static bool run_job(struct job *job, const struct input_list *replay_list, enum exit_status *status, GError **error) {
  const struct options *options = job->options;
  g_autofree char *default_corpus_directory = g_build_filename(job->output_directory, "corpus", nullptr);
  struct run run = {job,
                    {.seed = options->seed,
                     .count = options->signature_limit,
                     .seconds = options->time_limit_seconds,
                     .shard_index = options->shard_index,
                     .shard_count = options->shard_count,
                     .source_mask = options->source_mask ? options->source_mask : (1U << SOURCE_COUNT) - 1,
                     .corpus_directory = options->corpus_directory,
                     .on_round_end = save_run_checkpoint,
                     .context = &run}};
  if (!options->corpus_directory && (options->output_directory || !options->is_blind))
    run.campaign.corpus_directory = default_corpus_directory;
  select_platforms(job, nullptr, run.campaign.choices);
  require_requested_parties(job);
  bool has_platform = false;
  for (size_t i = 0; i < TARGET_COUNT; i++)
    has_platform |= run.campaign.choices[i].count > 0;
  if (has_platform) {
    record_campaign_settings(job, &run.campaign);
    run_campaign_phases(&run, replay_list);
  } else if (job->resumed_report) {
    cancel_run(job->context->cancellation, "%s: no target of the stored run is available on this machine",
               job->output_directory);
  }
  job->is_empty_shard = options->signature_limit && options->signature_limit <= options->shard_index;
  return finish_job(job, status, error);
}

bool execute_run(struct options *options, enum exit_status *status, GError **error) {
  g_autoptr(stored_run) resumed_run = options->is_resuming ? load_resumable_run(options, error) : nullptr;
  if (options->is_resuming && !resumed_run)
    return false;
  g_auto(owned_input_list) replay_list = create_input_list(ACCEPT_FUZZER_INPUTS | ACCEPT_EMPTY_DIRECTORIES);
  g_autofree char *panel_path = g_build_filename(options->toolchains.data_directory, PANEL_DIRECTORY, nullptr);
  if (options->has_panel)
    add_input_path(&replay_list, panel_path);
  FOR_EACH_POINTER (const char, path, options->replay_paths)
    add_input_path(&replay_list, path);
  if (!validate_inputs(&replay_list, error))
    return false;
  g_autoptr(owned_job) job = create_job(options, g_steal_pointer(&resumed_run), error);
  return job && run_job(job, &replay_list, status, error);
}

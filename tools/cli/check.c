/* The commands that test the functions of case files and headers: `check`, `explain`, `shrink` and `repro`. */
#include <inttypes.h>

#include "oracles/executor/source_layout.h"
#include "oracles/support/text.h"
#include "tools/cli/fuzzer_input.h"
#include "tools/cli/header_comparison.h"
#include "tools/cli/header_flags.h"
#include "tools/cli/headers.h"
#include "tools/cli/inputs.h"
#include "tools/cli/recorded_parties.h"
#include "tools/cli/submission.h"

struct check {
  struct job *job;
  struct input_list *input_list;
  GArray *parsed_inputs;      /* of struct parsed_input */
  bool *is_layout_unverified; /* indexed by input, then by target */
};

static void parse_case_files(struct check *check) {
  FOR_EACH_POINTER (const struct input, input, check->input_list->inputs) {
    if (input->is_header)
      continue;
    struct parsed_input parsed = {.file = &input->file, .is_user_source = true};
    select_header_platforms(check->job, parsed.file, input->has_only_scalars ? get_linux_target_mask() : ~0U,
                            parsed.choices);
    parse_input_for_selected_targets(check->job, &parsed);
    APPEND(check->parsed_inputs, parsed);
  }
}

static const struct parsed_input *get_layout_task_input(const struct check *check, size_t task_index) {
  return &g_array_index(check->parsed_inputs, struct parsed_input, task_index / TARGET_COUNT);
}

/* Verifies the layouts of one input on one target, except for an imported header, which the importer has verified. */
static void run_layout_task(void *context, size_t task_index) {
  const struct check *check = context;
  const struct parsed_input *input = get_layout_task_input(check, task_index);
  size_t t = task_index % TARGET_COUNT;
  check->is_layout_unverified[task_index] =
      input->choices[t].count && input->is_user_source &&
      !verify_source_layout(check->job->context, input->choices[t].platforms[0], input->file, input->functions[t]);
}

static void verify_source_layouts(void *context) {
  struct check *check = context;
  struct job *job = check->job;
  size_t task_count = check->parsed_inputs->len * TARGET_COUNT;
  check->is_layout_unverified = g_new0(bool, task_count);
  run_parallel_tasks(job->context->pool, task_count, run_layout_task, check);
  for (size_t i = 0; i < task_count && !is_cancelled(job->context->cancellation); i++) {
    if (!check->is_layout_unverified[i])
      continue;
    add_skip_message(job->registry,
                     "%s: the source layout check was skipped, because every compiler failed, crashed or timed out",
                     get_layout_task_input(check, i)->file->name);
    job->has_unmet_request = true;
  }
  g_free(check->is_layout_unverified);
}

/* Returns a hash of the texts in `list`. `merge` groups shards by it, to keep checks of different files separate. */
static char *format_input_hash(const struct input_list *list) {
  uint64_t hash = 0;
  FOR_EACH_POINTER (const struct input, input, list->inputs) {
    g_autofree char *flags = join_strings(input->flags, " ");
    hash += hash_text(input->file.text) + (*flags ? hash_text(flags) : 0);
  }
  return g_strdup_printf("%016" PRIx64, hash);
}

static bool check_inputs(struct options *options, struct input_list *list, enum exit_status *status, GError **error) {
  const struct input *first = list->inputs->pdata[0];
  bool is_repro = options->command == COMMAND_REPRO;
  g_autoptr(GPtrArray) required_parties = nullptr;
  if (is_repro && first->file.values[KEY_PARTIES]) {
    g_autoptr(GPtrArray) names = create_string_list();
    append_tokens(names, first->file.values[KEY_PARTIES], ";");
    required_parties = apply_recorded_parties(options, names, error);
    if (!required_parties)
      return false;
  }
  g_autofree char *input_hash = format_input_hash(list);
  g_autoptr(owned_job) job = create_job(options, nullptr, error);
  if (!job)
    return false;
  job->settings.input_hash = input_hash;
  if (is_repro && is_fuzzer_input(&first->file))
    replay_fuzzer_input(job, &first->file);
  g_autoptr(GArray) parsed_inputs = CREATE_ARRAY(struct parsed_input);
  struct check check = {.job = job, .input_list = list, .parsed_inputs = parsed_inputs};
  size_t test_case_count = 0;
  if (first->file.functions || first->is_header) {
    [[maybe_unused]] g_autoptr(GPtrArray) header_units = check_headers(job, list, parsed_inputs);
    parse_case_files(&check);
    require_requested_parties(job);
    if (required_parties)
      require_recorded_parties(job, required_parties, g_array_index(parsed_inputs, struct parsed_input, 0).choices);
    save_checkpoint(job, nullptr);
    if (!validate_inputs(list, error))
      return false;
    job->queue->precondition = (struct precondition){verify_source_layouts, &check};
    test_case_count = test_parsed_inputs(job, parsed_inputs);
  }
  job->is_empty_shard = options->shard_count > 1 && !test_case_count;
  return finish_job(job, status, error);
}

bool execute_check(struct options *options, enum exit_status *status, GError **error) {
  bool is_repro = options->command == COMMAND_REPRO;
  unsigned header_flags = ACCEPT_HEADERS | (has_header_flags(options) ? HAS_HEADER_FLAGS : 0);
  g_auto(owned_input_list) list = create_input_list(is_repro ? ACCEPT_FUZZER_INPUTS : header_flags);
  FOR_EACH_POINTER (const char, path, options->paths)
    add_input_path(&list, path);
  FOR_EACH_POINTER (const char, text, options->declarations)
    add_input_text(&list, "-e", text);
  if (is_repro && list.inputs->len > 1)
    append_formatted_string(list.diagnostics,
                            "%s: the directory has %u case files; 'repro' accepts one, and 'check' any number",
                            get_string(options->paths, 0), list.inputs->len);
  FOR_EACH_POINTER (struct input, input, list.inputs) {
    const char *sign = input->file.values[KEY_SIGN];
    if (sign && g_str_has_prefix(sign, HEADER_LAYOUT_SIGN_PREFIX))
      append_formatted_string(list.diagnostics,
                              "%s: the finding is about the text of a header; run 'check' on that header to repeat it",
                              input->file.name);
    if (!input->is_header)
      continue;
    GPtrArray *flags = create_header_flags(options, input->file.name, error);
    if (!flags)
      return false;
    g_ptr_array_unref(input->flags);
    input->flags = flags;
  }
  return validate_inputs(&list, error) && check_inputs(options, &list, status, error);
}

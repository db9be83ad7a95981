#include "tools/cli/submission.h"

#include "engine/base/hash.h"
#include "oracles/compare/cross_target.h"
#include "oracles/support/text.h"

void parse_input_for_selected_targets(struct job *job, struct parsed_input *input) {
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    if (!input->choices[i].count)
      continue;
    input->functions[i] = parse_case_functions(input->file, &targets[i]);
    if (input->functions[i])
      continue;
    input->choices[i].count = 0;
    if (job->options->command == COMMAND_RUN)
      continue;
    const struct vffi_error *error = vffi_types_error(input->file->types);
    add_skip_message(job->registry, "%s %s:%u:%u: %s", targets[i].name, input->file->name, error->line, error->column,
                     error->message);
    job->has_unmet_request |= has_string(job->options->targets, targets[i].name);
  }
}

struct submitter {
  struct job *job;
  GHashTable *submitted_hashes;
  GHashTable *supported_origins;  /* a hash set: the functions of headers that some target supports */
  GPtrArray *unsupported_origins; /* a string list: those that some target does not support */
  bool has_several_targets;       /* whether the current case file is tested on more than one target */
};

static void submit_signature_to_platform(struct submitter *submitter, const struct platform *platform,
                                         const struct vffi_signature *signature, const char *origin) {
  const struct options *options = submitter->job->options;
  g_autoptr(owned_test_case) test_case = create_test_case(platform, signature);
  test_case->needs_placement_table = options->command == COMMAND_EXPLAIN || options->command == COMMAND_RUN;
  /* A call can pass although the parties' placements differ, so every party is probed. Only `check` with vffi skips the
   * probe, because vffi's refusals and failures show different placements. */
  test_case->needs_placements = options->command != COMMAND_CHECK || !options->toolchains.with_vffi;
  test_case->needs_digests = submitter->has_several_targets && is_portable_signature(test_case->signature);
  if (test_case->hash % options->shard_count == options->shard_index &&
      add_hash(submitter->submitted_hashes, combine_hash(test_case->hash, get_platform_index(platform))))
    submit_test_case(submitter->job->queue, g_steal_pointer(&test_case), origin, signature);
}

/* Submits `signature` to each platform of `choice` that supports it. `origin` names its declaration. Returns 0 if there
 * is such a platform, else the vffi_features that the first platform lacks. */
static unsigned submit_signature_to_target(struct submitter *submitter, const struct platform_choice *choice,
                                           const struct vffi_signature *signature, const char *origin) {
  unsigned missing_features = signature->features & choice->platforms[0]->missing_features;
  for (size_t i = 0; i < choice->count; i++) {
    if (!(signature->features & choice->platforms[i]->missing_features)) {
      submit_signature_to_platform(submitter, choice->platforms[i], signature, origin);
      missing_features = 0;
    }
  }
  return missing_features;
}

/* A header has one input for each platform, so whether any of them supports a function is known only at the end. */
static void submit_header(struct submitter *submitter, const struct parsed_input *input) {
  struct job *job = submitter->job;
  const struct target *target = input->file->target;
  const struct platform_choice *choice = &input->choices[target - targets];
  size_t index = 0;
  submitter->has_several_targets = false;
  for (const struct vffi_declaration *function = input->file->functions;
       function && !is_cancelled(job->context->cancellation); function = function->next) {
    const char *origin = get_string(input->origins, index++);
    if (!*origin || (input->is_for_declared_convention && !(function->signature->features & DECLARED_CONVENTIONS)))
      continue;
    unsigned missing_features = submit_signature_to_target(submitter, choice, function->signature, origin);
    bool is_requested = has_string(job->options->targets, target->name);
    if (!missing_features)
      add_hash(submitter->supported_origins, hash_text(origin));
    else
      append_string(submitter->unsupported_origins, origin);
    if (missing_features && (is_requested || missing_features & ~DECLARED_CONVENTIONS))
      add_skip_message(job->registry, "%s %s: functions that need %s, which the target does not support", target->name,
                       input->file->name, vf_get_feature_name(missing_features));
    job->has_unmet_request |= missing_features && is_requested;
    if (job->queue->entries->len >= MAX_ROUND_SIGNATURES)
      run_triage_round(job->queue);
  }
}

static void report_unsupported_functions(const struct submitter *submitter) {
  const char *first_origin = nullptr;
  size_t count = 0;
  FOR_EACH_POINTER (const char, origin, submitter->unsupported_origins)
    if (add_hash(submitter->supported_origins, hash_text(origin)) && !count++)
      first_origin = origin;
  if (count)
    add_skip_message(submitter->job->registry,
                     "%s: no selected target supports its types and its calling convention (%zu such functions)",
                     first_origin, count);
  submitter->job->has_unmet_request |= count > 0;
}

static void submit_input(struct submitter *submitter, const struct parsed_input *input) {
  struct job *job = submitter->job;
  const char *path = input->file->name;
  g_autofree char *file_name = g_path_get_basename(path);
  const struct vffi_declaration *next_functions[TARGET_COUNT];
  size_t target_count = 0;
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    next_functions[i] = input->functions[i];
    target_count += input->choices[i].count > 0;
  }
  submitter->has_several_targets = target_count > 1;
  for (const struct vffi_declaration *function = input->file->functions;
       function && !is_cancelled(job->context->cancellation); function = function->next) {
    g_autofree char *origin = input->is_user_source ? g_strdup_printf("%s:%u: %s", path, function->line, function->name)
                                                    : g_strdup_printf("%s: %s", file_name, function->name);
    size_t skipped_target_count = 0;
    bool is_waived = waive_function(job, function->name);
    for (size_t i = 0; i < TARGET_COUNT; i++) {
      if (!input->choices[i].count)
        continue;
      unsigned missing_features =
          is_waived ? 0
                    : submit_signature_to_target(submitter, &input->choices[i], next_functions[i]->signature, origin);
      next_functions[i] = next_functions[i]->next;
      if (!missing_features || job->options->command == COMMAND_RUN)
        continue;
      add_skip_message(job->registry, "%s: skipped the functions that need %s, which target %s does not support", path,
                       vf_get_feature_name(missing_features), targets[i].name);
      job->has_unmet_request |=
          ++skipped_target_count == target_count || has_string(job->options->targets, targets[i].name);
    }
    if (job->queue->entries->len >= MAX_ROUND_SIGNATURES)
      run_triage_round(job->queue);
  }
}

size_t test_parsed_inputs(struct job *job, const GArray *inputs) {
  g_autoptr(GHashTable) submitted_hashes = create_hash_set();
  g_autoptr(GHashTable) supported_origins = create_hash_set();
  g_autoptr(GPtrArray) unsupported_origins = create_string_list();
  struct submitter submitter = {job, submitted_hashes, supported_origins, .unsupported_origins = unsupported_origins};
  FOR_EACH (const struct parsed_input, input, inputs)
    (input->origins ? submit_header : submit_input)(&submitter, input);
  report_unsupported_functions(&submitter);
  drain_triage_queue(job->queue);
  return g_hash_table_size(submitted_hashes);
}

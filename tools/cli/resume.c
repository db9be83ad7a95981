#include "tools/cli/resume.h"

#include <stdlib.h>
#include <string.h>

#include "tools/cli/recorded_parties.h"

/* Returns `paths` as absolute paths, because --resume may run in another working directory. */
static GPtrArray *resolve_paths(const GPtrArray *paths) {
  GPtrArray *resolved_paths = create_string_list();
  FOR_EACH_POINTER (const char, path, paths) {
    g_autofree char *resolved_path = realpath(path, nullptr);
    append_string(resolved_paths, resolved_path ? resolved_path : path);
  }
  return resolved_paths;
}

void record_campaign_settings(struct job *job, const struct campaign *campaign) {
  const struct options *options = job->options;
  job->settings = (struct run_settings){.shard_index = options->shard_index,
                                        .shard_count = options->shard_count,
                                        .has_campaign_settings = true,
                                        .signature_limit = options->signature_limit,
                                        .time_limit_seconds = options->time_limit_seconds,
                                        .source_mask = options->source_mask,
                                        .is_blind = options->is_blind,
                                        .has_panel = options->has_panel,
                                        .targets = copy_string_list(options->targets),
                                        .levels = copy_string_list(options->levels),
                                        .parties = create_string_list(),
                                        .party_versions = create_string_list(),
                                        .known_paths = resolve_paths(options->known_paths),
                                        .replay_paths = resolve_paths(options->replay_paths)};
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    FOR_EACH_PARTY (party, &campaign->choices[i]) {
      if (party->is_implied)
        continue;
      append_unique_string(job->settings.parties, party->name);
      /* restore_progress compares `party_versions` with a stored run's copy, so the format must not change. */
      append_formatted_string(job->settings.party_versions, "%s %s on %s at %zu levels", party->name,
                              get_text_or_empty(party->version), targets[i].name, campaign->choices[i].count);
    }
  }
}

static void free_pending_recheck(void *element) {
  g_ptr_array_unref(((struct pending_recheck *)element)->assigned_class_ids);
  g_free(element);
}

void save_campaign_checkpoint(struct job *job, const struct campaign *campaign) {
  struct enumeration_position position_storage[TARGET_COUNT];
  g_autoptr(GPtrArray) positions = g_ptr_array_new();
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    position_storage[i] = (struct enumeration_position){targets[i].name, campaign->enumeration_indices[i]};
    g_ptr_array_add(positions, &position_storage[i]);
  }
  g_autoptr(GPtrArray) rechecks = g_ptr_array_new_with_free_func(free_pending_recheck);
  FOR_EACH_POINTER (const struct triage_entry, entry, job->queue->entries) {
    const struct platform *platform = entry->test_case->platform;
    struct pending_recheck recheck = {platform->target->name, platform->level->name, entry->test_case->text,
                                      create_string_list()};
    FOR_EACH_POINTER (const struct class, class, entry->assigned_classes)
      append_string(recheck.assigned_class_ids, class->id);
    g_ptr_array_add(rechecks, g_memdup2(&recheck, sizeof recheck));
  }
  save_checkpoint(job, &(struct run_progress){campaign->next_index, !job->queue->is_replaying, positions, rechecks});
}

static bool validate_resumable_run(const struct stored_run *run, GError **error) {
  if (!run->report->progress)
    return set_error(error, "%s: the run has no checkpoint (key 'progress'); --resume requires an interrupted campaign",
                     run->directory);
  const struct run_settings *settings = run->report->settings;
  if (!settings)
    return set_error(error, "%s: 'settings' is missing", run->report_path);
  if (settings->shard_index >= settings->shard_count)
    return set_error(error, "%s: 'settings.shard' is %zu; expected less than 'settings.shards', %zu", run->report_path,
                     settings->shard_index, settings->shard_count);
  if (settings->source_mask >= 1U << SOURCE_COUNT)
    return set_error(error, "%s: 'settings.sources' is %zu; expected less than %u", run->report_path,
                     settings->source_mask, 1U << SOURCE_COUNT);
  FOR_EACH_POINTER (const char, name, settings->targets)
    if (!find_target(name))
      return set_error(error, "%s: 'settings.targets' has the unknown target '%s'", run->report_path, name);
  return visit_stored_signatures(run, nullptr, nullptr, error);
}

static void replace_strings(GPtrArray *list, const GPtrArray *replacements) {
  g_ptr_array_set_size(list, 0);
  append_string_list(list, replacements);
}

struct stored_run *load_resumable_run(struct options *options, GError **error) {
  g_autoptr(stored_run) run = load_stored_run(options->output_directory, error);
  if (!run || !validate_resumable_run(run, error)) {
    classify_error(error, CLI_ERROR_DIAGNOSTICS);
    return nullptr;
  }
  const struct run_settings *settings = run->report->settings;
  options->seed = run->report->seed;
  options->signature_limit = settings->signature_limit;
  options->time_limit_seconds = settings->time_limit_seconds;
  options->shard_index = settings->shard_index;
  options->shard_count = settings->shard_count;
  options->source_mask = (unsigned)settings->source_mask;
  options->is_blind = settings->is_blind;
  options->has_panel = settings->has_panel;
  replace_strings(options->targets, settings->targets);
  replace_strings(options->levels, settings->levels);
  replace_strings(options->known_paths, settings->known_paths);
  replace_strings(options->replay_paths, settings->replay_paths);
  g_autoptr(GPtrArray) required_parties = apply_recorded_parties(options, settings->parties, error);
  return required_parties ? g_steal_pointer(&run) : nullptr;
}

/* Parses `text` into `*signature`. Returns the platform of `target_name` and `isa`, or nullptr on any failure. */
static const struct platform *parse_stored_signature(struct job *job, const char *target_name, const char *isa,
                                                     const char *text, struct vffi_types *types,
                                                     const struct vffi_signature **signature) {
  const struct target *target = find_target(target_name);
  const struct isa_level *level = target ? find_isa_level(target, isa) : nullptr;
  const struct vffi_declaration *function = level ? vffi_parse_for(types, target->abi, text, strlen(text)) : nullptr;
  *signature = function ? function->signature : nullptr;
  return function ? get_platform(job->registry, target, level) : nullptr;
}

/* Recreates the class of `finding` unless it is a known class, so that failures that match it are not shrunk again. */
static void restore_class(struct job *job, const struct reported_finding *finding, struct vffi_types *types) {
  const struct vffi_signature *minimal = nullptr;
  const struct platform *platform =
      parse_stored_signature(job, finding->target, finding->isa, finding->signature, types, &minimal);
  enum finding_kind kind = parse_finding_kind(finding->kind);
  if (platform && !finding->is_known && kind < FINDING_KIND_COUNT && finding->culprit >= NO_VALUE &&
      finding->culprit <= (int)minimal->count)
    g_ptr_array_add(job->results->classes,
                    create_class(platform->target, platform->level, kind, finding->sign, finding->culprit, minimal));
}

static void restore_recheck(struct job *job, const struct pending_recheck *recheck, struct vffi_types *types) {
  const struct vffi_signature *signature = nullptr;
  const struct platform *platform =
      parse_stored_signature(job, recheck->target, recheck->isa, recheck->signature, types, &signature);
  if (!platform)
    return;
  struct triage_entry *entry = submit_recheck(job->queue, create_test_case(platform, signature), nullptr);
  FOR_EACH_POINTER (const char, id, recheck->assigned_class_ids)
    FOR_EACH_POINTER (struct class, class, job->results->classes)
      if (strcmp(class->id, id) == 0)
        g_ptr_array_add(entry->assigned_classes, class);
}

static void restore_generated_signature_hash(void *context, const struct signature_log_entry *entry) {
  struct campaign *campaign = context;
  const struct target *target = find_target(entry->target);
  if (target && entry->is_counted && !campaign->count)
    add_to_bloom_filter(&campaign->drawn_signatures[target - targets], entry->hash);
}

void restore_progress(struct job *job, struct campaign *campaign) {
  const struct run_report *report = job->resumed_report;
  g_autofree char *stored_versions = join_strings(report->settings->party_versions, "\n");
  g_autofree char *current_versions = join_strings(job->settings.party_versions, "\n");
  if (strcmp(stored_versions, current_versions) != 0) {
    g_autofree char *names = join_strings(report->settings->parties, ", ");
    cancel_run(job->context->cancellation,
               "the stored run has other parties or versions than the options select: %s. A stored run cannot select a "
               "command: specify each compiler with --cc and each library with --ffi",
               names);
    return;
  }
  campaign->next_index = report->progress->next_index;
  campaign->seconds -= report->seconds;
  job->queue->is_replaying = !report->progress->has_replayed;
  FOR_EACH_POINTER (const struct enumeration_position, position, report->progress->enumeration_positions)
    if (find_target(position->target))
      campaign->enumeration_indices[find_target(position->target) - targets] = position->index;
  g_autoptr(GError) error = nullptr;
  if (!visit_stored_signatures(job->stored_run, restore_generated_signature_hash, campaign, &error))
    cancel_job(job, error);
  struct vffi_types *types = require_allocation(vffi_types_new());
  FOR_EACH_POINTER (const struct reported_finding, finding, report->findings)
    restore_class(job, finding, types);
  FOR_EACH_POINTER (const struct pending_recheck, recheck, report->progress->rechecks)
    restore_recheck(job, recheck, types);
  vffi_types_free(types);
}

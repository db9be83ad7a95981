#include "fuzz/campaign/libfuzzer_source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/base/hash.h"
#include "fuzz/campaign/in_process.h"
#include "oracles/support/files.h"
#include "oracles/support/text.h"

constexpr size_t MAX_INPUT_BYTES = 2048;
constexpr size_t TIMEOUT_MARGIN_SECONDS = 120;
constexpr size_t SHORT_EXPLORATION_RUNS = 1200;

/* Hashes the party names of `campaign`. Each set of parties needs its own corpus: a corpus input is not recompiled. */
static uint64_t hash_party_names(const struct campaign *campaign) {
  g_autoptr(GPtrArray) names = create_string_list();
  for (size_t i = 0; i < TARGET_COUNT; i++)
    FOR_EACH_PARTY (party, &campaign->choices[i])
      if (!party->is_implied)
        append_unique_string(names, party->name);
  g_autofree char *text = join_strings(names, ";");
  return hash_text(text);
}

struct libfuzzer_source *create_libfuzzer_source(struct triage_queue *queue, const struct campaign *campaign) {
  struct run_context *context = queue->registry->context;
  struct libfuzzer_source *source = g_new(struct libfuzzer_source, 1);
  *source = (struct libfuzzer_source){.queue = queue,
                                      .context = context,
                                      .campaign = campaign,
                                      .new_input_directory = create_scratch_path(context->scratch, ""),
                                      .crash_path = create_scratch_path(context->scratch, "")};
  for (size_t i = 0; i < TARGET_COUNT; i++)
    source->pending_inputs[i] = create_string_list();
  source->corpus_directory = campaign->corpus_directory ? g_strdup_printf("%s/%08" PRIx64, campaign->corpus_directory,
                                                                          hash_party_names(campaign) >> 32)
                                                        : create_scratch_path(context->scratch, "");
  g_autoptr(GError) error = nullptr;
  if (!create_directories(source->corpus_directory, &error))
    cancel_run(context->cancellation, "%s", error->message);
  return source;
}

/* Runs signature_fuzzer on the corpus with the space-separated `flags`. `seconds` is the expected duration. */
static process_result run_fuzzer(const struct libfuzzer_source *source, const char *flags, size_t seconds) {
  g_autoptr(GString) platforms = g_string_new("--platforms=");
  for (const struct platform_choice *choice = source->campaign->choices;
       choice < source->campaign->choices + TARGET_COUNT; choice++)
    for (size_t i = 0; i < choice->count; i++)
      g_string_append_printf(platforms, "%s/%s,", choice->platforms[i]->target->name,
                             choice->platforms[i]->level->name);
  g_autofree char *corpus_directory = realpath(source->corpus_directory, nullptr);
  g_autoptr(GPtrArray) command = create_fuzzer_command(source->queue->registry, "signature");
  append_tokens(command, flags, " ");
  append_string(command, "-use_counters=0"); /* edge counts would only favour longer inputs */
  append_formatted_string(command, "-max_len=%zu", MAX_INPUT_BYTES);
  append_formatted_string(command, "-exact_artifact_path=%s", source->crash_path);
  APPEND_STRINGS(command, platforms->str, source->new_input_directory,
                 corpus_directory ? corpus_directory : source->new_input_directory);
  g_mkdir_with_parents(source->new_input_directory, 0777); /* if this fails, libFuzzer exits with an error */
  return run_process(source->context->pool, command, (double)(seconds + TIMEOUT_MARGIN_SECONDS));
}

void run_exploration(struct libfuzzer_source *source, size_t seconds) {
  const struct campaign *campaign = source->campaign;
  uint64_t seed = combine_hash(combine_hash(campaign->seed, campaign->shard_index), source->exploration_count++);
  /* libFuzzer stops one whole second after -max_total_time. */
  g_autofree char *flags = g_strdup_printf("-%s=%zu -seed=%u", seconds ? "max_total_time" : "runs",
                                           seconds ? seconds - 1 : SHORT_EXPLORATION_RUNS, (unsigned)(seed >> 33) | 1);
  double start_time = get_monotonic_seconds();
  source->last_result = run_fuzzer(source, flags, seconds);
  source->elapsed_seconds += get_monotonic_seconds() - start_time;
}

static const struct platform *find_selected_platform(const struct libfuzzer_source *source,
                                                     const struct case_file *file) {
  const struct platform_choice *choice = &source->campaign->choices[file->target - targets];
  for (size_t i = 0; i < choice->count; i++)
    if (g_strcmp0(choice->platforms[i]->level->name, file->values[KEY_ISA]) == 0)
      return choice->platforms[i];
  return nullptr;
}

/* Reports a libFuzzer failure and disables `source`. A crashing input is queued for testing against the compilers. */
static void handle_fuzzer_failure(struct libfuzzer_source *source) {
  struct toolchain_registry *registry = source->queue->registry;
  g_auto(case_file) file = {};
  const struct platform *platform = nullptr;
  if (read_case_file(&file, source->crash_path, nullptr) && file.target && file.values[KEY_ISA])
    platform = get_platform(registry, file.target, find_isa_level(file.target, file.values[KEY_ISA]));
  if (platform && report_fuzzer_crash(source->queue, platform, &source->last_result, &file)) {
    append_string(source->pending_inputs[file.target - targets], file.text);
    add_skip_message(registry, "the guided source was disabled after signature_fuzzer crashed");
  } else {
    g_autofree char *description = describe_process_result(&source->last_result);
    cancel_run(source->context->cancellation, "the libFuzzer target signature_fuzzer failed: %s", description);
  }
  source->is_disabled = true;
}

static int compare_strings_by_descending_length(const void *left, const void *right) {
  const char *a = *(char *const *)left;
  const char *b = *(char *const *)right;
  return strlen(a) == strlen(b) ? strcmp(a, b) : (strlen(a) < strlen(b)) - (strlen(a) > strlen(b));
}

/* Returns the paths of the files in `directory` with `extension`. Omits unreadable directories without an error. */
static GPtrArray *list_input_files(const char *directory, const char *extension) {
  GPtrArray *paths = create_string_list();
  (void)list_files(directory, extension, paths, nullptr);
  return paths;
}

void collect_new_inputs(struct libfuzzer_source *source) {
  g_autoptr(GPtrArray) paths = list_input_files(source->new_input_directory, nullptr);
  FOR_EACH_POINTER (const char, path, paths) {
    g_auto(case_file) file = {};
    if (read_case_file(&file, path, nullptr) && file.target && find_selected_platform(source, &file))
      append_string(source->pending_inputs[file.target - targets], file.text);
  }
  for (size_t i = 0; i < TARGET_COUNT; i++)
    g_ptr_array_sort(source->pending_inputs[i], compare_strings_by_descending_length);
  if (!has_process_succeeded(&source->last_result))
    handle_fuzzer_failure(source);
  clear_process_result(&source->last_result);
  remove_tree(source->new_input_directory);
}

bool has_pending_inputs(const struct libfuzzer_source *source) {
  for (size_t i = 0; i < TARGET_COUNT; i++)
    if (source->pending_inputs[i]->len)
      return true;
  return false;
}

const struct vffi_signature *pop_pending_input(struct libfuzzer_source *source, struct vffi_types *types,
                                               size_t target_index, const struct platform **platform) {
  GPtrArray *inputs = source->pending_inputs[target_index];
  g_autofree char *text = g_ptr_array_steal_index(inputs, inputs->len - 1);
  g_autofree char *path = g_strdup_printf("%s/%016" PRIx64 ".h", source->corpus_directory, hash_text(text));
  g_autoptr(GError) error = nullptr;
  if (!source->is_disabled && !write_file(path, text, -1, &error))
    cancel_run(source->context->cancellation, "%s", error->message);
  source->saved_input_count++;
  g_auto(case_file) file = {};
  *platform = parse_case_file(&file, path, text, nullptr) ? find_selected_platform(source, &file) : nullptr;
  const struct vffi_declaration *function = vffi_parse_for(types, targets[target_index].abi, text, strlen(text));
  return function && *platform ? function->signature : nullptr;
}

static uint64_t hash_input_file(const char *path) {
  g_autofree char *text = read_file(path, MAX_INPUT_BYTES, nullptr, nullptr);
  return hash_text(text ? text : "");
}

/* Removes each corpus file that libFuzzer's -merge=1 discards, if the file existed before the merge and is named after
 * its content hash. Any other file belongs to a concurrent run or to the user. */
static void minimize_corpus(struct libfuzzer_source *source) {
  g_autoptr(GPtrArray) corpus_paths = list_input_files(source->corpus_directory, ".h");
  g_auto(process_result) result = run_fuzzer(source, "-merge=1", 0);
  if (!has_process_succeeded(&result))
    return;
  g_autoptr(GPtrArray) merged_paths = list_input_files(source->new_input_directory, nullptr);
  g_autoptr(GHashTable) hashes = create_hash_set();
  FOR_EACH_POINTER (const char, path, merged_paths)
    add_hash(hashes, hash_input_file(path));
  FOR_EACH_POINTER (const char, path, corpus_paths) {
    uint64_t hash = hash_input_file(path);
    if (strtoull(strrchr(path, '/') + 1, nullptr, 16) == hash && add_hash(hashes, hash))
      unlink(path);
  }
}

void finish_libfuzzer_source(struct libfuzzer_source *source) {
  if (source->saved_input_count && source->campaign->corpus_directory && !source->is_disabled)
    minimize_corpus(source);
  for (size_t i = 0; i < TARGET_COUNT; i++)
    g_ptr_array_unref(source->pending_inputs[i]);
  g_free(source->corpus_directory);
  g_free(source->new_input_directory);
  g_free(source->crash_path);
  g_free(source);
}

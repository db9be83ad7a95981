#include "fuzz/simd_checks/simd_checks.h"

#include <inttypes.h>

#include "fuzz/simd_checks/task.h"

static constexpr size_t SIGNATURES_PER_ROUND = 2000;
static constexpr size_t SECONDS_PER_ROUND = 30;

static bool has_simd_checks(const struct platform_choice *choice) {
  return choice->count && choice->platforms[0]->target->has_simd_checks;
}

/* Selects from `choices` round-robin by `round`; `seed` rotates the ISA levels. nullptr if none has SIMD checks. */
static const struct platform *select_simd_check_platform(const struct platform_choice *choices, uint64_t seed,
                                                         size_t round) {
  const struct platform *platforms[MAX_PLATFORMS];
  size_t count = 0;
  for (size_t level = 0; level < MAX_ISA_LEVELS; level++)
    for (const struct platform_choice *choice = choices; choice < choices + TARGET_COUNT; choice++)
      if (level < choice->count && has_simd_checks(choice))
        platforms[count++] = choice->platforms[(level + (seed % choice->count)) % choice->count];
  return count ? platforms[round % count] : nullptr;
}

/* Appends a copy of `task` to `tasks` for each compiler that has a profile, since no other compiler is an oracle for
 * vffi. Each copy uses one optimization level, chosen at random from `seed`. */
static void append_compiler_tasks(GArray *tasks, struct simd_check_task task, uint64_t seed) {
  const struct platform *platform = task.platform;
  size_t level_count = task.registry->options.optimization_levels->len;
  for (size_t i = 0; i < platform->party_count && platform->parties[i].compiler; i += level_count) {
    const struct compiler *compiler = platform->parties[i].compiler;
    task.prng = (struct prng){combine_hash(combine_hash(seed, task.round), compiler->dialect)};
    task.party = &platform->parties[i + get_random_index(&task.prng, level_count)];
    if (compiler->profile)
      APPEND(tasks, task);
  }
}

static void run_simd_check_task(void *tasks, size_t index) {
  struct simd_check_task *task = &g_array_index((GArray *)tasks, struct simd_check_task, index);
  bool is_clang = task->party->compiler->dialect == VFFI_DIALECT_CLANG;
  g_autoptr(GError) error = nullptr;
  if (!check_callees(task, &error) || (is_clang && !task->mismatch && !check_mangling(task, &error)))
    cancel_run(task->registry->context->cancellation, "%s", error->message);
}

/* Publishes `task->mismatch`. Mismatches with the same `task->component` and target count as one finding. */
static void report_mismatch(struct triage_queue *queue, const struct simd_check_task *task, uint64_t seed) {
  g_autofree char *sign = g_strconcat(SIMD_CHECK_SIGN ":", task->component, nullptr);
  FOR_EACH_POINTER (struct finding, previous, queue->results->findings) {
    if (previous->class->pattern.target == task->platform->target && g_str_equal(previous->class->pattern.sign, sign)) {
      previous->signature_count++;
      return;
    }
  }
  struct finding *finding = create_finding(task->platform, nullptr);
  finding->round = (struct simd_check_round){true, seed, task->round};
  append_string(finding->parties, "vffi");
  append_string(finding->roles, "vffi");
  APPEND_STRINGS(finding->witnesses, "vffi", task->party->name);
  append_string(finding->explanation, task->mismatch);
  append_formatted_string(finding->explanation, "with callees from %s, in SIMD check round %zu of seed %" PRIu64,
                          task->party->name, task->round, seed);
  publish_finding(queue, finding, sign, nullptr);
}

void run_simd_checks(struct triage_queue *queue, const struct platform_choice choices[TARGET_COUNT], uint64_t seed,
                     size_t first_round, size_t round_count) {
  const struct toolchain_registry *registry = queue->registry;
  struct simd_check_counters *counters = &queue->results->counters.simd_checks;
  g_autoptr(GArray) tasks = CREATE_ARRAY(struct simd_check_task);
  for (size_t round = first_round; round < first_round + round_count && registry->options.with_vffi; round++) {
    size_t previous_task_count = tasks->len;
    struct simd_check_task task = {
        .registry = registry, .platform = select_simd_check_platform(choices, seed, round), .round = round};
    if (task.platform)
      append_compiler_tasks(tasks, task, seed);
    counters->skipped += tasks->len == previous_task_count;
  }
  run_parallel_tasks(registry->context->pool, tasks->len, run_simd_check_task, tasks);
  FOR_EACH (const struct simd_check_task, task, tasks) {
    counters->lane_operations += task->counters.lane_operations;
    counters->maps += task->counters.maps;
    counters->names += task->counters.names;
    counters->skipped += task->counters.skipped;
    if (task->mismatch)
      report_mismatch(queue, task, seed);
    g_free(task->mismatch);
  }
}

static size_t count_simd_check_targets(const struct campaign *campaign) {
  size_t round_count = 0;
  for (size_t i = 0; i < TARGET_COUNT; i++)
    round_count += has_simd_checks(&campaign->choices[i]);
  return round_count;
}

static void run_simd_checks_on_first_shard(struct triage_queue *queue, const struct campaign *campaign,
                                           size_t first_round, size_t round_count) {
  if (campaign->shard_index == 0 && !is_cancelled(queue->registry->context->cancellation))
    run_simd_checks(queue, campaign->choices, campaign->seed, first_round, round_count);
}

void run_initial_simd_checks(struct triage_queue *queue, const struct campaign *campaign) {
  run_simd_checks_on_first_shard(queue, campaign, 0, count_simd_check_targets(campaign));
}

void run_final_simd_checks(struct triage_queue *queue, const struct campaign *campaign) {
  size_t round_count =
      campaign->count ? campaign->count / SIGNATURES_PER_ROUND : (size_t)campaign->seconds / SECONDS_PER_ROUND;
  run_simd_checks_on_first_shard(queue, campaign, count_simd_check_targets(campaign), round_count);
}

#include "fuzz/campaign/campaign.h"

#include "engine/base/hash.h"
#include "fuzz/campaign/feature_support_stats.h"
#include "fuzz/campaign/libfuzzer_source.h"
#include "fuzz/generator/enumeration.h"
#include "fuzz/generator/generator.h"
#include "oracles/support/text.h"

/* The index interval of signatures shared by all LP64 targets. It is prime, to cover every shard and ISA level. */
constexpr size_t PORTABLE_INTERVAL = 7;
/* A signature whose hash is a multiple of this constant is accepted even if has_supported_traits returns false. */
constexpr size_t UNSUPPORTED_INTERVAL = 16;
constexpr size_t MIN_TIMED_ROUND_SIZE = 48;
/* The number of signatures per platform in a round. It is large enough that even the batches of rechecks are full. */
constexpr size_t PLATFORM_ROUND_SIZE = 1200;
constexpr size_t MIN_EXPLORATION_SECONDS = 2;
constexpr size_t MAX_EXPLORATION_SECONDS = 10;
/* The maximum fraction of a campaign's elapsed time for which libFuzzer runs. It occupies one worker of the pool. */
constexpr double MAX_EXPLORATION_FRACTION = 0.2;

struct scheduler {
  struct triage_queue *queue;
  struct run_context *context;
  struct campaign *campaign;
  struct feature_support_stats support_stats[TARGET_COUNT];
  struct libfuzzer_source *libfuzzer; /* nullptr unless the campaign is guided */
  size_t exploration_seconds;         /* libFuzzer's time limit in the current round */
  size_t resume_index;                /* signatures with lower indices are drawn but not submitted */
};

/* The state of drawing one signature for one target. */
struct draw {
  struct vffi_types *types;
  size_t target_index;
  const struct platform *platform;
  bool is_portable_signature;
  uint64_t attempt_count;
  char *text; /* the C source of the last candidate signature */
};

static bool accept_signature(struct scheduler *scheduler, struct draw *draw, const struct vffi_signature *signature) {
  if (!signature || signature->features & draw->platform->missing_features)
    return false;
  g_free(draw->text);
  draw->text = require_allocation(vffi_print(signature));
  uint64_t hash = hash_text(draw->text);
  return (draw->is_portable_signature || hash % UNSUPPORTED_INTERVAL == 0 ||
          has_supported_traits(&scheduler->support_stats[draw->target_index], signature, draw->platform->level)) &&
         add_to_bloom_filter(&scheduler->campaign->drawn_signatures[draw->target_index], hash);
}

/* With `draw->is_portable_signature`, every target gets the same signature, unless that target has already drawn it. */
static const struct vffi_signature *draw_random_signature(const struct campaign *campaign, struct draw *draw) {
  uint64_t stream = draw->is_portable_signature ? 0 : hash_text(draw->platform->target->name);
  uint64_t seed =
      combine_hash(combine_hash(combine_hash(campaign->seed, stream), campaign->next_index), draw->attempt_count++);
  return generate_signature(draw->types, seed,
                            (struct grammar){draw->platform->missing_features, draw->is_portable_signature});
}

/* Draws a signature from `source` into `draw->platform` and `draw->text`. Returns false if `source` is exhausted. */
static bool draw_signature(struct scheduler *scheduler, enum source source, struct draw *draw) {
  struct campaign *campaign = scheduler->campaign;
  size_t *enumeration_index = &campaign->enumeration_indices[draw->target_index];
  const struct platform_choice *choice = &campaign->choices[draw->target_index];
  const struct vffi_signature *signature = nullptr;
  do {
    draw->platform = choice->platforms[combine_hash(campaign->seed, campaign->next_index) % choice->count];
    if (source == SOURCE_RANDOM)
      signature = draw_random_signature(campaign, draw);
    else if (source == SOURCE_ENUMERATION && *enumeration_index < get_enumeration_size())
      signature =
          get_enumerated_signature(draw->types, &targets[draw->target_index], campaign->seed, (*enumeration_index)++);
    else if (source == SOURCE_GUIDED && scheduler->libfuzzer &&
             scheduler->libfuzzer->pending_inputs[draw->target_index]->len)
      signature = pop_pending_input(scheduler->libfuzzer, draw->types, draw->target_index, &draw->platform);
    else
      return false;
  } while (!accept_signature(scheduler, draw, signature));
  return true;
}

/* Draws signature `next_index` for `target_index`, and submits it if it belongs to this shard. Every shard draws every
 * signature, so that all shards reject the same duplicates; only SOURCE_GUIDED is private to a shard. */
static void submit_next_signature(struct scheduler *scheduler, struct vffi_types *types, size_t target_index) {
  const struct campaign *campaign = scheduler->campaign;
  size_t index = campaign->next_index;
  bool should_submit = index % campaign->shard_count == campaign->shard_index && index >= scheduler->resume_index;
  struct draw draw = {.types = types,
                      .target_index = target_index,
                      .is_portable_signature = index % PORTABLE_INTERVAL == 0 && targets[target_index].is_lp64 &&
                                               campaign->source_mask & (1U << SOURCE_RANDOM)};
  size_t first_source = draw.is_portable_signature ? SOURCE_RANDOM : combine_hash(index, 0) % SOURCE_COUNT;
  for (size_t i = 0; i < SOURCE_COUNT; i++) {
    enum source source = (first_source + i) % SOURCE_COUNT;
    if (source == SOURCE_GUIDED && scheduler->libfuzzer && !should_submit)
      break;
    if (!(campaign->source_mask & (1U << source)) || !draw_signature(scheduler, source, &draw))
      continue;
    if (should_submit) {
      struct test_case *test_case = create_test_case_from_text(draw.platform, draw.text);
      test_case->needs_digests = draw.is_portable_signature;
      test_case->bypasses_cache = !campaign->count;
      submit_test_case(scheduler->queue, test_case, nullptr, nullptr);
      scheduler->queue->results->counters.generated_counts[source]++;
    }
    break;
  }
  g_free(draw.text);
}

static void submit_signatures_until(struct scheduler *scheduler, size_t end_index) {
  for (struct campaign *campaign = scheduler->campaign; campaign->next_index < end_index; campaign->next_index++) {
    struct vffi_types *types = require_allocation(vffi_types_new());
    for (size_t i = 0; i < TARGET_COUNT; i++)
      if (campaign->choices[i].count)
        submit_next_signature(scheduler, types, i);
    vffi_types_free(types);
  }
}

static void run_exploration_or_triage_task(void *context, size_t index) {
  struct scheduler *scheduler = context;
  if (index == 0)
    run_exploration(scheduler->libfuzzer, scheduler->exploration_seconds);
  else
    run_triage_round(scheduler->queue);
}

/* Submits and triages `round_size` signatures of this shard for each target. Returns false if there was no work. */
static bool run_round(struct scheduler *scheduler, size_t round_size) {
  const struct campaign *campaign = scheduler->campaign;
  size_t end_index = campaign->next_index + (round_size * campaign->shard_count);
  submit_signatures_until(scheduler, campaign->count ? MIN(end_index, campaign->count) : end_index);
  bool should_explore = scheduler->exploration_seconds && !has_pending_inputs(scheduler->libfuzzer);
  bool has_work = should_explore || scheduler->queue->entries->len;
  if (should_explore) {
    run_parallel_tasks(scheduler->context->pool, 2, run_exploration_or_triage_task, scheduler);
    collect_new_inputs(scheduler->libfuzzer);
  } else {
    run_triage_round(scheduler->queue);
  }
  if (campaign->on_round_end && !is_cancelled(scheduler->context->cancellation))
    campaign->on_round_end(campaign->context);
  return has_work;
}

/* Returns libFuzzer's time limit for a round, or 0 to skip it. The limit starts low, so that compiling begins early. */
static size_t get_exploration_seconds(const struct scheduler *scheduler, double elapsed_seconds,
                                      double remaining_seconds) {
  const struct libfuzzer_source *libfuzzer = scheduler->libfuzzer;
  bool is_only_source = scheduler->campaign->source_mask == 1U << SOURCE_GUIDED;
  if (!libfuzzer || libfuzzer->is_disabled || remaining_seconds < MIN_EXPLORATION_SECONDS + 1 ||
      (!is_only_source && libfuzzer->elapsed_seconds > MAX_EXPLORATION_FRACTION * elapsed_seconds))
    return 0;
  size_t seconds = (size_t)MIN(elapsed_seconds / 4, remaining_seconds / 8);
  return CLAMP(seconds, MIN_EXPLORATION_SECONDS, MAX_EXPLORATION_SECONDS);
}

static void update_support_stats(void *context, const struct test_case *test_case) {
  struct scheduler *scheduler = context;
  record_feature_support(&scheduler->support_stats[test_case->platform->target - targets], test_case);
}

/* Runs rounds for `campaign->seconds`. The throughput of each round determines the size of the next, so that it ends
 * shortly before the deadline and leaves time for the last rechecks. */
static void run_timed_rounds(struct scheduler *scheduler, size_t max_round_size, size_t platform_count) {
  double time_limit = scheduler->campaign->seconds;
  /* The time reserved for minimizing the libFuzzer corpus and for replaying the known classes that did not occur. */
  double reserved_seconds = MIN((0.04 * time_limit) + (0.5 * (double)platform_count), 0.2 * time_limit);
  double start_time = get_monotonic_seconds();
  double deadline = start_time + time_limit - reserved_seconds;
  scheduler->queue->listener.on_evaluated = update_support_stats;
  scheduler->queue->listener.evaluated_context = scheduler;
  if (scheduler->libfuzzer) { /* a short libFuzzer run provides the first round's guided inputs */
    run_exploration(scheduler->libfuzzer, 0);
    collect_new_inputs(scheduler->libfuzzer);
  }
  for (size_t size = MIN_TIMED_ROUND_SIZE; size >= MIN_TIMED_ROUND_SIZE;) {
    double round_start = get_monotonic_seconds();
    scheduler->exploration_seconds =
        get_exploration_seconds(scheduler, round_start - start_time, deadline - round_start);
    if (is_cancelled(scheduler->context->cancellation) || !run_round(scheduler, size))
      break;
    double now = get_monotonic_seconds();
    double feasible_size = 0.85 * (deadline - now - 0.5) * (double)size / (now - round_start);
    size = feasible_size > 0 ? (size_t)MIN(feasible_size, (double)MIN(max_round_size, 4 * size)) : 0;
    if (deadline - now > (scheduler->exploration_seconds ? 1 : 2) && now - round_start > 1)
      size = MAX(size, MIN_TIMED_ROUND_SIZE);
  }
  scheduler->queue->listener.on_evaluated = nullptr;
  scheduler->queue->listener.evaluated_context = nullptr;
}

/* Runs rounds up to `campaign->count`. Early rounds have fewer signatures, so that a short run also has checkpoints. */
static void run_counted_rounds(struct scheduler *scheduler, size_t max_round_size) {
  struct campaign *campaign = scheduler->campaign;
  scheduler->resume_index = campaign->next_index;
  campaign->next_index = 0;
  memset(campaign->enumeration_indices, 0, sizeof campaign->enumeration_indices);
  submit_signatures_until(scheduler, scheduler->resume_index);
  while (campaign->next_index < campaign->count && !is_cancelled(scheduler->context->cancellation))
    if (!run_round(scheduler,
                   CLAMP(3 * campaign->next_index / campaign->shard_count, max_round_size / 8, max_round_size)))
      break;
}

void run_campaign(struct triage_queue *queue, struct campaign *campaign) {
  struct scheduler scheduler = {.queue = queue, .context = queue->registry->context, .campaign = campaign};
  size_t platform_count = 0;
  size_t target_count = 0;
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    platform_count += campaign->choices[i].count;
    target_count += campaign->choices[i].count > 0;
  }
  size_t max_round_size = MAX(MAX_ROUND_SIGNATURES, platform_count * PLATFORM_ROUND_SIZE) / MAX(target_count, 1);
  if (!campaign->count && campaign->source_mask & (1U << SOURCE_GUIDED))
    scheduler.libfuzzer = create_libfuzzer_source(queue, campaign);
  if (campaign->count)
    run_counted_rounds(&scheduler, max_round_size);
  else
    run_timed_rounds(&scheduler, max_round_size, platform_count);
  drain_triage_queue(queue);
  if (scheduler.libfuzzer)
    finish_libfuzzer_source(scheduler.libfuzzer);
  for (size_t i = 0; i < TARGET_COUNT; i++)
    g_clear_pointer(&campaign->drawn_signatures[i].words, g_free);
}

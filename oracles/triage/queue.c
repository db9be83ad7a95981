#include "oracles/triage/queue.h"

#include "oracles/compare/cross_target.h"
#include "oracles/executor/executor.h"
#include "oracles/reduce/reductions.h"
#include "oracles/triage/class_assignment.h"

static void free_entry(void *pointer) {
  struct triage_entry *entry = pointer;
  free_test_case(entry->test_case);
  g_free(entry->origin);
  g_ptr_array_unref(entry->assigned_classes);
  g_free(entry);
}

struct triage_queue *create_triage_queue(struct toolchain_registry *registry, struct results *results) {
  struct triage_queue *queue = g_new(struct triage_queue, 1);
  *queue = (struct triage_queue){registry, results, .entries = g_ptr_array_new_with_free_func(free_entry)};
  return queue;
}

void free_triage_queue(struct triage_queue *queue) {
  g_ptr_array_unref(queue->entries);
  g_free(queue);
}

static struct triage_entry *add_entry(struct triage_queue *queue, struct test_case *test_case, const char *origin) {
  struct triage_entry *entry = g_new(struct triage_entry, 1);
  *entry = (struct triage_entry){test_case, g_strdup(origin), .assigned_classes = g_ptr_array_new()};
  g_ptr_array_add(queue->entries, entry);
  return entry;
}

void submit_test_case(struct triage_queue *queue, struct test_case *test_case, const char *origin,
                      const struct vffi_signature *named_signature) {
  struct triage_entry *entry = add_entry(queue, test_case, origin);
  entry->named_signature = named_signature;
  entry->is_replay = queue->is_replaying;
}

struct triage_entry *submit_recheck(struct triage_queue *queue, struct test_case *test_case, const char *origin) {
  struct triage_entry *entry = add_entry(queue, test_case, origin);
  entry->is_recheck = true;
  return entry;
}

void publish_finding(struct triage_queue *queue, struct finding *finding, const char *sign,
                     const struct vffi_signature *signature) {
  publish_finding_with_new_class(queue, nullptr, finding, KIND_SUBJECT, sign, signature);
}

void publish_layout_finding(struct triage_queue *queue, struct finding *finding, const char *sign) {
  publish_finding_with_new_class(queue, nullptr, finding, KIND_LAYOUT, sign, nullptr);
}

/* Queues the signature of `entry` without the trigger of `class`, whose failure at `culprit` may mask another one. */
static void submit_recheck_without_trigger(struct triage_queue *queue, const struct triage_entry *entry,
                                           const struct class *class, int culprit) {
  struct vffi_types *types = require_allocation(vffi_types_new());
  const struct vffi_signature *signature = remove_trigger(types, &class->pattern, entry->test_case, culprit);
  if (signature) {
    struct triage_entry *recheck =
        submit_recheck(queue, create_test_case(entry->test_case->platform, signature), entry->origin);
    g_ptr_array_extend(recheck->assigned_classes, entry->assigned_classes, nullptr, nullptr);
  }
  vffi_types_free(types);
}

static void record_statistics(struct triage_queue *queue, const struct triage_entry *entry,
                              const struct evaluation *evaluation) {
  struct results *results = queue->results;
  const struct test_case *test_case = entry->test_case;
  results->counters.replayed_count += entry->is_replay && was_signature_called(test_case);
  if (test_case->needs_placement_table)
    g_ptr_array_add(results->tables, create_placement_table(test_case, entry->named_signature, entry->origin));
  if (entry->is_recheck || entry->is_replay)
    return;
  update_run_counters(&results->counters, test_case, evaluation);
  update_type_coverage(&results->coverage[test_case->platform->target - targets], test_case, evaluation);
  if (queue->listener.on_evaluated)
    queue->listener.on_evaluated(queue->listener.evaluated_context, test_case);
}

static void triage_evaluated_entry(struct triage_queue *queue, struct triage_entry *entry,
                                   const struct evaluation *evaluation) {
  const struct test_case *test_case = entry->test_case;
  record_statistics(queue, entry, evaluation);
  entry->has_passed = evaluation->verdicts->len == 0;
  g_autoptr(GPtrArray) class_ids = create_string_list();
  const struct class *first_class = nullptr;
  int first_culprit = NO_VALUE;
  for (size_t i = 0; i < evaluation->verdicts->len; i++) {
    g_auto(owned_evidence) evidence =
        collect_evidence(test_case, &g_array_index(evaluation->verdicts, struct verdict, i));
    const struct class *class = assign_class(queue, entry, &evidence);
    if (class)
      append_unique_string(class_ids, class->id);
    if (i == 0) {
      first_class = class;
      first_culprit = evidence.symptom.culprit;
    }
  }
  struct triage_outcome outcome = {.platform = test_case->platform,
                                   .hash = test_case->hash,
                                   .is_counted =
                                       !entry->is_recheck && !entry->is_replay && was_signature_called(test_case),
                                   .passed_mask = get_passed_mask(test_case, evaluation),
                                   .class_ids = class_ids};
  if (queue->listener.on_outcome)
    queue->listener.on_outcome(queue->listener.context, &outcome);
  if (first_class)
    submit_recheck_without_trigger(queue, entry, first_class, first_culprit);
}

/* Compares the values received in `earlier` and `later`, if they are one signature on two targets. The test cases of
 * one signature are submitted consecutively. */
static void compare_adjacent_entries(struct triage_queue *queue, const struct triage_entry *earlier,
                                     struct triage_entry *later) {
  if (!earlier->has_passed || !later->has_passed || !can_compare_digests(earlier->test_case, later->test_case))
    return;
  queue->results->counters.cross_target_count += !earlier->was_compared;
  later->was_compared = true;
  struct finding *finding = compare_digests_across_targets(earlier->test_case, later->test_case);
  if (finding)
    publish_finding_with_new_class(queue, earlier, finding, KIND_DIVERGENCE, "differs-across-targets",
                                   earlier->test_case->signature);
}

struct round {
  struct triage_queue *queue;
  const GPtrArray *entries;
  bool is_precondition_met;
};

/* `task_index` 0 executes the round's test cases, and 1 calls `queue->precondition.verify`. */
static void run_round_task(void *argument, size_t task_index) {
  struct round *round = argument;
  const struct triage_queue *queue = round->queue;
  if (task_index == 1) {
    queue->precondition.verify(queue->precondition.context);
    round->is_precondition_met = !is_cancelled(queue->registry->context->cancellation);
    return;
  }
  g_autoptr(GPtrArray) test_cases = g_ptr_array_new();
  FOR_EACH_POINTER (struct triage_entry, entry, round->entries)
    g_ptr_array_add(test_cases, entry->test_case);
  struct progress_listener listener = {queue->listener.on_progress, queue->listener.context};
  execute_test_cases(queue->registry->context, (struct test_case **)test_cases->pdata, test_cases->len,
                     listener.report_batch ? &listener : nullptr);
}

static bool has_subject_verdict(const struct evaluation *evaluation) {
  FOR_EACH (const struct verdict, verdict, evaluation->verdicts)
    if (verdict->ffi_party != NO_PARTY)
      return true;
  return false;
}

void run_triage_round(struct triage_queue *queue) {
  g_autoptr(GPtrArray) entries = queue->entries;
  queue->entries = g_ptr_array_new_with_free_func(free_entry);
  struct round round = {queue, entries, !queue->precondition.verify};
  run_parallel_tasks(queue->registry->context->pool, queue->precondition.verify ? 2 : 1, run_round_task, &round);
  queue->precondition.verify = nullptr;
  if (!round.is_precondition_met)
    return;
  /* Process verdicts against subjects first, so that they are reported before compiler failures are shrunk. The second
   * loop skips the evaluations that this loop has cleared. */
  g_autofree struct evaluation *evaluations = g_new0(struct evaluation, entries->len);
  for (size_t i = 0; i < entries->len; i++) {
    struct triage_entry *entry = entries->pdata[i];
    if (!entry->test_case->result.is_complete)
      continue;
    evaluations[i] = evaluate_test_case(entry->test_case);
    if (has_subject_verdict(&evaluations[i])) {
      triage_evaluated_entry(queue, entry, &evaluations[i]);
      clear_evaluation(&evaluations[i]);
    }
  }
  for (size_t i = 0; i < entries->len; i++) {
    if (evaluations[i].verdicts)
      triage_evaluated_entry(queue, entries->pdata[i], &evaluations[i]);
    clear_evaluation(&evaluations[i]);
    if (i)
      compare_adjacent_entries(queue, entries->pdata[i - 1], entries->pdata[i]);
  }
}

void drain_triage_queue(struct triage_queue *queue) {
  while (queue->entries->len)
    run_triage_round(queue);
  queue->precondition.verify = nullptr;
}

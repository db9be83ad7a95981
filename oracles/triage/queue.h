/* The triage queue converts test cases to findings. Each round executes the queued test cases, evaluates them, assigns
 * a class to each verdict, and queues a recheck without the class's trigger. The order of triage depends only on the
 * order of submission, so results do not depend on the job count. Use a queue from one thread at a time. */
#pragma once

#include "oracles/compare/symptom.h"
#include "oracles/toolchains/registry.h"
#include "oracles/triage/results.h"

/* The recommended number of signatures in a round. It bounds memory use and still fills the executor's batches. */
constexpr size_t MAX_ROUND_SIGNATURES = 4800;

/* The triage result for one signature, which was submitted, is a recheck, or belongs to a new finding. */
struct triage_outcome {
  const struct platform *platform;
  uint64_t hash;
  bool is_counted;      /* included in platform_counters.signature_count */
  uint32_t passed_mask; /* see get_passed_mask */
  GPtrArray *class_ids; /* a string list */
};

/* The callbacks of a triage queue. Each may be nullptr. */
struct triage_listener {
  /* Called for each new `finding`. `evidence` is nullptr unless `finding` comes from a verdict. */
  void (*on_finding)(void *context, struct finding *finding, const struct evidence *evidence);
  /* Called from a worker thread after each batch. */
  void (*on_progress)(void *context, size_t test_case_count);
  void (*on_outcome)(void *context, const struct triage_outcome *outcome);
  void *context;
  /* Called for each evaluated test case, except those with `is_recheck` or `is_replay`. */
  void (*on_evaluated)(void *context, const struct test_case *test_case);
  void *evaluated_context;
};

/* One queued test case. The entry owns `test_case`, `origin` and the `assigned_classes` array. */
struct triage_entry {
  struct test_case *test_case;
  char *origin;
  const struct vffi_signature *named_signature;
  bool is_recheck, is_replay;
  bool has_passed;
  bool was_compared;           /* compared with the same signature on another architecture */
  GPtrArray *assigned_classes; /* of const struct class, for the submitted signature and its rechecks */
};

/* `verify` runs once, in parallel with the next round. If it cancels the run, the round is discarded. */
struct precondition {
  void (*verify)(void *context);
  void *context;
};

typedef struct triage_queue {
  struct toolchain_registry *registry;
  struct results *results;
  struct triage_listener listener;
  struct precondition precondition;
  bool should_always_shrink; /* shrink even if a class matches, and report the minimal signature */
  bool is_replaying;         /* test cases submitted from now on count only in `replayed_count` */
  GPtrArray *entries;        /* of struct triage_entry, for the next round */
} triage_queue;

/* Returns a queue that borrows `registry` and `results`. The caller may then set its other fields, except `entries`. */
struct triage_queue *create_triage_queue(struct toolchain_registry *registry, struct results *results);
void free_triage_queue(struct triage_queue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(triage_queue, free_triage_queue)

/* submit_test_case and submit_recheck take ownership of `test_case`, and copy `origin`, which may be nullptr.
 * `named_signature` is nullptr, or the signature with the user's identifiers; it must outlive the round. */
void submit_test_case(struct triage_queue *queue, struct test_case *test_case, const char *origin,
                      const struct vffi_signature *named_signature);
struct triage_entry *submit_recheck(struct triage_queue *queue, struct test_case *test_case, const char *origin);

/* Executes and triages `queue->entries`, which may queue rechecks for the next round. */
void run_triage_round(struct triage_queue *queue);
/* Runs rounds until the queue is empty. */
void drain_triage_queue(struct triage_queue *queue);

/* Takes ownership of a KIND_SUBJECT finding that does not come from a test case, and assigns it a new class with
 * `sign`. `signature` is nullptr if the failure involves none. */
void publish_finding(struct triage_queue *queue, struct finding *finding, const char *sign,
                     const struct vffi_signature *signature);
/* Takes ownership of a KIND_LAYOUT finding about a header's declaration, and assigns it a new class with `sign`. */
void publish_layout_finding(struct triage_queue *queue, struct finding *finding, const char *sign);

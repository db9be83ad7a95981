#include "oracles/triage/class_assignment.h"

#include "oracles/compare/explanation.h"
#include "oracles/reduce/shrinker.h"
#include "oracles/support/text.h"
#include "oracles/triage/class_registry.h"

static void add_finding(struct triage_queue *queue, const struct triage_entry *entry, struct finding *finding,
                        const struct class *class, const struct evidence *evidence) {
  const struct triage_listener *listener = &queue->listener;
  finding->class = class;
  if (entry && entry->origin)
    finding->origin = g_strconcat(entry->origin, entry->is_recheck ? ", with another trigger removed" : "", nullptr);
  g_ptr_array_add(queue->results->findings, finding);
  g_autoptr(GPtrArray) class_ids = create_string_list();
  append_string(class_ids, class->id);
  if (listener->on_outcome)
    listener->on_outcome(listener->context, &(struct triage_outcome){finding->platform, hash_text(finding->signature),
                                                                     .class_ids = class_ids});
  if (listener->on_finding)
    listener->on_finding(listener->context, finding, evidence);
}

void publish_finding_with_new_class(struct triage_queue *queue, const struct triage_entry *entry,
                                    struct finding *finding, enum finding_kind kind, const char *sign,
                                    const struct vffi_signature *signature) {
  struct class *class =
      create_class(finding->platform->target, finding->platform->level, kind, sign, NO_VALUE, signature);
  g_ptr_array_add(queue->results->classes, class);
  add_finding(queue, entry, finding, class, nullptr);
}

/* Counts `entry` and its rechecks at most once for `class`. A campaign publishes only a class's first finding. */
static void record_class_failure(struct triage_queue *queue, struct triage_entry *entry, const struct class *class,
                                 const struct evidence *evidence) {
  if (g_ptr_array_find(entry->assigned_classes, class, nullptr))
    return;
  g_ptr_array_add(entry->assigned_classes, (void *)class);
  struct finding *earlier = queue->results->metadata.is_campaign ? find_class_finding(queue->results, class) : nullptr;
  const struct vffi_signature *named = evidence->test_case == entry->test_case ? entry->named_signature : nullptr;
  if (earlier)
    earlier->signature_count++;
  else
    add_finding(queue, entry, explain_verdict(evidence, named), class, evidence);
}

const struct class *assign_class(struct triage_queue *queue, struct triage_entry *entry,
                                 const struct evidence *evidence) {
  GPtrArray *classes = queue->results->classes;
  struct class *class = find_matching_class(classes, evidence);
  g_auto(shrink_result) shrunk = {};
  if (!class || queue->should_always_shrink)
    shrunk = shrink_test_case(queue->registry, evidence);
  const struct evidence *minimal = shrunk.test_case ? &shrunk.evidence : evidence;
  if (shrunk.test_case)
    class = find_matching_class(classes, minimal);
  /* A cancelled shrink may hide a match with a known class, so do not create a new class. */
  if (!class && is_cancelled(queue->registry->context->cancellation))
    return nullptr;
  if (!class)
    class = add_minimal_class(classes, minimal);
  if (shrunk.form && !queue->should_always_shrink) { /* later failures can match the form without shrinking */
    convert_class_to_form(shrunk.form, class);
    add_pattern_sign(shrunk.form, evidence);
    g_ptr_array_add(classes, g_steal_pointer(&shrunk.form));
  }
  if (shrunk.test_case)
    add_pattern_sign(class, evidence);
  bool shows_minimal = queue->results->metadata.is_campaign || queue->should_always_shrink;
  record_class_failure(queue, entry, class->primary, shows_minimal ? minimal : evidence);
  return class;
}

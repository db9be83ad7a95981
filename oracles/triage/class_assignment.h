/* Assigns a class to each failure of a queue entry, and publishes findings. Private to the triage queue. */
#pragma once

#include "oracles/triage/queue.h"

/* Returns the class or form of `evidence`, a failure of `entry`, or nullptr if the run is cancelled. Shrinks the
 * failure unless a class matches, and publishes a finding unless an earlier finding represents the failure. */
const struct class *assign_class(struct triage_queue *queue, struct triage_entry *entry,
                                 const struct evidence *evidence);
/* Takes ownership of `finding`, and adds it to `queue->results` with a new class of `kind`, `sign` and `signature`.
 * `entry` supplies `finding->origin`, and may be nullptr. */
void publish_finding_with_new_class(struct triage_queue *queue, const struct triage_entry *entry,
                                    struct finding *finding, enum finding_kind kind, const char *sign,
                                    const struct vffi_signature *signature);

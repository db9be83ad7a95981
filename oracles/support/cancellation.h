/* The cancellation state of a run, set by a signal or by an error that invalidates all later verdicts. Cancelling
 * kills the child processes and ends the parallel loops. All functions are thread-safe. */
#pragma once

#include <stdatomic.h>

#include "oracles/support/error.h"

/* The cancellation state of a run. Its owner zero-initializes it, and frees `reason`. */
struct cancellation {
  _Atomic(char *) reason;
  atomic_bool was_interrupted;
};

/* Sets `cancellation->reason` to the formatted message, unless it is already set. */
[[gnu::format(printf, 2, 3)]] void cancel_run(struct cancellation *cancellation, const char *format, ...);

/* Cancels the run with the reason "interrupted". Async-signal-safe. */
static inline void interrupt_run(struct cancellation *cancellation) {
  cancellation->was_interrupted = true;
}

/* Returns the reason for the cancellation, or nullptr if the run is not cancelled. */
static inline const char *get_cancellation_reason(const struct cancellation *cancellation) {
  return cancellation->was_interrupted ? "interrupted" : cancellation->reason;
}

static inline bool is_cancelled(const struct cancellation *cancellation) {
  return get_cancellation_reason(cancellation) != nullptr;
}

#include "oracles/support/cancellation.h"

void cancel_run(struct cancellation *cancellation, const char *format, ...) {
  char *reason = FORMAT_ARGUMENTS(format);
  char *expected = nullptr;
  if (!atomic_compare_exchange_strong(&cancellation->reason, &expected, reason))
    g_free(reason);
}

/* Replays the known classes that a run did not encounter, to detect those that are fixed. Not thread-safe. */
#pragma once

#include "oracles/support/run_context.h"
#include "oracles/triage/results.h"

/* Fills `results->fixed_classes`. A known class is fixed if each of its forms passes when executed again on its
 * recorded platform, with parties whose versions are in `known->versions`. */
void find_fixed_classes(struct run_context *context, struct results *results);

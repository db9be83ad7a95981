/* Derives default options from the party names of a saved finding or a stored run. Those files are untrusted, so a name
 * only ever selects a compiler or library by its plain name, never a command or a path. Not thread-safe. */
#pragma once

#include "fuzz/campaign/campaign.h"
#include "tools/cli/job.h"

/* Derives --cc, --opt and --ffi from the party `names`, unless `options` already has them. Returns a new string list of
 * the parties that need an explicit option, for require_recorded_parties. Fails with CLI_ERROR_USAGE. */
[[nodiscard]] GPtrArray *apply_recorded_parties(struct options *options, const GPtrArray *names, GError **error);
/* Cancels the run if a party in `names` is absent from all platforms in `choices`. */
void require_recorded_parties(struct job *job, const GPtrArray *names,
                              const struct platform_choice choices[TARGET_COUNT]);

/* Saves and restores what `run --resume` needs: the settings of a campaign, and its progress at the last checkpoint.
 * Not thread-safe. */
#pragma once

#include "fuzz/campaign/campaign.h"
#include "tools/cli/job.h"

/* Sets `job->settings` from the job's options and the parties of `campaign`. */
void record_campaign_settings(struct job *job, const struct campaign *campaign);
void save_campaign_checkpoint(struct job *job, const struct campaign *campaign);

/* Loads the run of --resume, for the caller to free, and copies its settings to `options`. Fails with a CLI_ERROR. */
[[nodiscard]] struct stored_run *load_resumable_run(struct options *options, GError **error);
/* Restores `campaign` from `job->resumed_report`. Requires a prior call of record_campaign_settings. Cancels the run if
 * the parties or versions differ from the stored ones. */
void restore_progress(struct job *job, struct campaign *campaign);

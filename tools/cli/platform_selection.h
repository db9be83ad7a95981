/* Selects the targets and ISA levels of a job. The job's registry owns the platforms. Not thread-safe. */
#pragma once

#include "fuzz/campaign/campaign.h"
#include "oracles/input/case_file.h"
#include "tools/cli/job.h"

/* Sets `choices` to the platforms of --target and --isa, else of `file` (which may be nullptr), else to all platforms.
 * For a `file` without SVE types, an SVE level is selected only if it is named explicitly. */
void select_platforms(struct job *job, const struct case_file *file, struct platform_choice choices[TARGET_COUNT]);
/* The same, but if no target is named, selects only those whose indices are bits of `default_target_mask`. */
void select_header_platforms(struct job *job, const struct case_file *file, unsigned default_target_mask,
                             struct platform_choice choices[TARGET_COUNT]);
/* The bits of the indices of the targets that have the default calling convention of Linux. */
unsigned get_linux_target_mask();
/* Cancels the run if a --cc or --ffi option is unusable for all targets that were selected so far. */
void require_requested_parties(struct job *job);

/* Checks the engine's lane operations, strided maps and vector function names against callees that each modelled
 * compiler builds. Findings and counts go to the triage queue. Call all functions from the queue's thread. */
#pragma once

#include "fuzz/campaign/campaign.h"

/* The prefix of the sign of each SIMD check finding. It is hashed into class ids. */
#define SIMD_CHECK_SIGN "vffi:computing"

/* Runs `round_count` SIMD check iterations from index `first_round`, cycling through the `choices` whose target has
 * `has_simd_checks`. An iteration depends only on `seed`, its index and `choices`. Does nothing without vffi. */
void run_simd_checks(struct triage_queue *queue, const struct platform_choice choices[TARGET_COUNT], uint64_t seed,
                     size_t first_round, size_t round_count);
/* Calls run_simd_checks with one iteration for each target of `campaign` that has `has_simd_checks`. */
void run_initial_simd_checks(struct triage_queue *queue, const struct campaign *campaign);
/* Calls run_simd_checks for about 1% of the duration of `campaign`. Call it last, so that it delays no finding. */
void run_final_simd_checks(struct triage_queue *queue, const struct campaign *campaign);

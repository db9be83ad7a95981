/* Runs every pairing of parties with each `enum value_set`, and compares the sent and received values bit for bit. */
#pragma once

#include "oracles/runner/call.h"

/* The parties that have the same layout for a signature. */
struct layout_group {
  const struct job_signature *job;
  const struct endpoint *endpoints; /* indexed by party */
  uint8_t parties[MAX_PARTIES];
  uint32_t party_count, party_mask;
  struct call_state call;
};

/* Writes the result and each argument, filled from `set` (which may be MASK_SET), to the results file. */
void write_value_records(struct layout_group *group, enum value_set set);
/* Runs all pairings in `group`, and writes a RECORD_FAILURE for each that fails. Returns the mask of their parties. */
uint32_t run_pairings(struct layout_group *group, struct call_summary *summary);

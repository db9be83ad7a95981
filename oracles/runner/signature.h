/* Runs one signature: prepares the FFI parties, groups the parties by layout, then pairs and probes each group. */
#pragma once

#include "oracles/runner/party.h"

/* Runs the signature in `text` and writes its results. `endpoints`, by party index, is preset for compiled parties. */
void run_signature(const struct job_header *header, const struct job_signature *job, const char *text,
                   struct endpoint *endpoints);

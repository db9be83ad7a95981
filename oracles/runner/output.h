/* Reports to oracles/executor: records go to the results file, and the running parties' indices to the job file. */
#pragma once

#include "oracles/runner/protocol.h"

struct pairing {
  uint8_t caller, callee;
};

/* Creates `results_path`, and keeps `header`, which points into the mapped job file, for set_running_parties. */
void open_results_file(const char *results_path, volatile struct job_header *header);
/* Appends a record to the results file. RECORD_SUMMARY flushes it, so a crash loses only the current signature. */
void write_record(enum record_kind kind, const void *payload, size_t size);
/* Sets the parties that a crash is attributed to, or NO_PARTY. */
void set_running_parties(size_t caller, size_t callee);
struct pairing get_running_parties(void);
/* Exits with status 3, for an error of the system or the harness that is attributed to no party. */
[[noreturn, gnu::format(printf, 1, 2)]] void exit_with_error(const char *format, ...);

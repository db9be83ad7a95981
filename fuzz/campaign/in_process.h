/* Runs the libFuzzer programs of fuzz/targets, which test the engine in process, and reports their crashes as findings.
 * The functions borrow their arguments, and are not thread-safe. */
#pragma once

#include "oracles/input/case_file.h"
#include "oracles/triage/queue.h"

/* The sign of a finding from a fuzzer crash. */
#define IN_PROCESS_SIGN "vffi:in-process"

/* Returns a new string list with the command line that runs fuzz/targets/`name`_fuzzer. */
GPtrArray *create_fuzzer_command(const struct toolchain_registry *registry, const char *name);
/* If `result` is a fuzzer crash on `file`, publishes a finding and returns true. `file` need not declare functions. */
bool report_fuzzer_crash(struct triage_queue *queue, const struct platform *platform, const process_result *result,
                         const struct case_file *file);
/* Runs each libFuzzer target on `file`, and publishes the first crash as a finding on `platform`. */
void replay_in_process(struct triage_queue *queue, const struct platform *platform, const struct case_file *file);

/* Inputs of `repro` that need not be valid case files: libFuzzer's artifacts, and the saved findings of libFuzzer
 * targets and SIMD checks. Not thread-safe. */
#pragma once

#include "oracles/input/case_file.h"
#include "tools/cli/job.h"

bool is_fuzzer_input(const struct case_file *file);
void replay_fuzzer_input(struct job *job, const struct case_file *file);

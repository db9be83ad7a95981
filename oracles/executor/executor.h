/* Executes test cases: groups them into batches, compiles and links each batch, launches the runner on it, and stores
 * what the runner observed in each test case's result. Thread-safe for disjoint test cases. */
#pragma once

#include "oracles/model/test_case.h"
#include "oracles/support/run_context.h"

/* `report_batch` is called after each batch, by one thread at a time. */
struct progress_listener {
  void (*report_batch)(void *context, size_t test_case_count);
  void *context;
};

/* Runs `test_cases` in parallel batches. A toolchain or system error cancels the run. `listener` may be nullptr. */
void execute_test_cases(struct run_context *context, struct test_case *const *test_cases, size_t count,
                        const struct progress_listener *listener);

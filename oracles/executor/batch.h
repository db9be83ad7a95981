/* A batch is a group of test cases of one platform that share their compilations, one shared library and one runner
 * process. It borrows the test cases. Call build_batch and then launch_batch, from one thread. */
#pragma once

#include "oracles/model/test_case.h"
#include "oracles/support/run_context.h"

struct batch {
  struct run_context *context;
  const struct platform *platform;
  struct test_case *const *test_cases;
  size_t count;
  GArray *unit_ids;           /* of uint32_t: the units in `library_path` */
  scratch_file *library_path; /* nullptr if no compiler built any signature */
};

/* Compiles `batch` for every compiler party, and links it into `batch->library_path`. If a compiler fails on a
 * signature, that test case gets a skip reason and the others are still built. */
void build_batch(struct batch *batch);
/* Runs `batch->library_path` and stores each test case's result. Restarts the runner after a crash. */
void launch_batch(const struct batch *batch);

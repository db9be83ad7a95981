/* Loads the executed test cases in recordings.txt, so that unit tests need no compiler. A test case and its platform
 * stay allocated until the process exits. Not thread-safe. */
#pragma once

#include "oracles/compare/symptom.h"

const struct test_case *load_recording(const char *name);
/* Returns the evidence for verdict `verdict_index` of the recording `name`. Free it with clear_evidence. */
struct evidence load_evidence(const char *name, size_t verdict_index);

/* Creates an ABIFUZZ_DATA directory whose runners are linked with fault_injector.c. */
#pragma once

#include "tools/tests/command.h"

/* Creates $TEST_TMPDIR/faulty and returns its path, to be used as $ABIFUZZ_DATA. Its runners inject the fault that
 * $INJECTED_FAULT names. */
static inline const char *create_faulty_data_directory() {
  static const char *const unchanged[] = {"corpus", "engine", "fuzz", "oracles/plugin"};
  for (size_t i = 0; i < G_N_ELEMENTS(unchanged); i++)
    create_temporary_link(format_string("faulty/%s", unchanged[i]), unchanged[i]);
  create_temporary_link("faulty/oracles/runner/runner-x86_64", "tools/tests/faulty_runner-x86_64");
  create_temporary_link("faulty/oracles/runner/runner-aarch64", "tools/tests/faulty_runner-aarch64");
  return get_temporary_path("faulty");
}

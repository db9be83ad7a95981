/* Saves a finding, with its reproducer and bug report, in a directory of its own. Not thread-safe. */
#pragma once

#include "oracles/model/finding.h"
#include "oracles/reproducer/reproducer.h"

/* Saves `finding` below `run_directory`/findings, and sets its `directory` and `gdb_command`. `run_id` and `evidence`
 * may be nullptr. */
[[nodiscard]] bool save_finding(const char *run_directory, const char *run_id, struct toolchain_registry *registry,
                                struct finding *finding, const struct evidence *evidence, GError **error);

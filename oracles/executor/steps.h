/* Compiles generated C, links it, and launches a program on the target. Thread-safe. */
#pragma once

#include "oracles/model/platform.h"
#include "oracles/support/run_context.h"

/* Writes `code` to a scratch file whose name ends with `suffix`, and runs `command` on it with `-o output_path`. */
process_result compile_source(struct run_context *context, const GPtrArray *command, const char *code,
                              const char *suffix, const char *output_path, double timeout_seconds);
/* Links a shared library without libc. `inputs` is a string list of object files and linker flags. */
[[nodiscard]] scratch_file *link_shared_library(struct run_context *context, const struct platform *platform,
                                                const GPtrArray *inputs, GError **error);
/* Runs `program` on `platform`, natively or under QEMU. `arguments` ends with nullptr. */
process_result launch_program(struct run_context *context, const struct platform *platform, const char *program,
                              const char *const *arguments, double timeout_seconds);

/* The entry point of each command, and the parser that selects one. Not thread-safe. */
#pragma once

#include "tools/cli/options.h"

/* Executes a command. `*status` is initially EXIT_STATUS_CLEAN, and is ignored if `*error` is set; see CLI_ERROR. */
typedef bool command_function(struct options *options, enum exit_status *status, GError **error);

/* execute_check also implements `explain`, `shrink` and `repro`. */
command_function execute_run, execute_check, execute_import, execute_report, execute_diff, execute_history,
    execute_merge, execute_doctor, execute_classes;

/* Parses `argv` into `options`, which borrows from it. Returns the command function, or fails with CLI_ERROR_USAGE. */
[[nodiscard]] command_function *parse_command_line(struct options *options, int argc, char **argv, GError **error);

/* Flushes stdout after a report. Fails if stdout has a write error. Otherwise, fails with the message `failure` if it
 * is neither nullptr nor empty. */
[[nodiscard]] static inline bool flush_report_output(const char *failure, GError **error) {
  if (fflush(stdout) != 0 || ferror(stdout))
    return set_error(error, "cannot write the report to standard output");
  return !has_text(failure) || set_error(error, "%s", failure);
}

/* Child processes, for tests that use only libc. A process that cannot be started fails the test. */
#pragma once

/* Runs `function` in a forked child without core dumps. Returns the exit status, or the negated signal number. */
int run_function_in_child(void (*function)(void));

/* Runs the command `argv`, and fails the test unless it exits with `expected_status`. Returns its stdout and stderr,
 * interleaved. The string is valid until the next call, so capture_output is not thread-safe. */
const char *capture_output(int expected_status, const char *const *argv);
#define CAPTURE_OUTPUT(expected_status, ...)                                                                           \
  capture_output(expected_status, (const char *const[]){__VA_ARGS__, nullptr})

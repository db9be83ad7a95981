/* A pool that runs child processes with timeouts and a concurrency limit, and a parallel loop on threads. */
#pragma once

#include "oracles/support/cancellation.h"
#include "oracles/support/collections.h"

struct process_pool;

/* The pool borrows `cancellation`. At most `job_count` children run at once. */
struct process_pool *create_process_pool(size_t job_count, struct cancellation *cancellation);
void free_process_pool(struct process_pool *pool);
size_t get_job_count(const struct process_pool *pool);
/* Sets the environment variable `name` for children that start later. Not thread-safe, unlike run_process. */
void set_child_environment_variable(struct process_pool *pool, const char *name, const char *value);

/* Calls `task` for each index below `count`, on several threads, until the run is cancelled. Calls may nest. */
void run_parallel_tasks(struct process_pool *pool, size_t count, void (*task)(void *context, size_t index),
                        void *context);

enum process_state { PROCESS_EXITED, PROCESS_SIGNALLED, PROCESS_TIMED_OUT, PROCESS_CANCELLED };

/* Declare it as `g_auto(process_result)` to free `output` at the end of the scope. */
typedef struct process_result {
  enum process_state state;
  int code;     /* the exit status or the signal number */
  char *output; /* the first 256 KiB of stdout and stderr */
} process_result;

static inline void clear_process_result(process_result *result) {
  g_clear_pointer(&result->output, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(process_result, clear_process_result)

/* Waits for a free job slot, then runs the string list `command` without a shell, in a new process group. Cancels the
 * run if the program cannot be started. */
process_result run_process(struct process_pool *pool, const GPtrArray *command, double timeout_seconds);
/* Returns the exit status or signal, and the first error line of `result->output`. The caller frees it. */
char *describe_process_result(const process_result *result);

static inline bool has_process_succeeded(const process_result *result) {
  return result->state == PROCESS_EXITED && result->code == 0;
}

static inline double get_monotonic_seconds() {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

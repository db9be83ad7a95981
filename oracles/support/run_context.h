/* The cancellation state, scratch directory and process pool that all threads of one abifuzz command share. */
#pragma once

#include "oracles/support/process.h"
#include "oracles/support/scratch_directory.h"

typedef struct run_context {
  struct cancellation *cancellation;
  struct scratch_directory *scratch;
  struct process_pool *pool;
} run_context;

/* Creates a pool of `job_count` job slots and a scratch directory. Cancels the run if creating the directory fails. */
struct run_context *create_run_context(size_t job_count);
/* Frees `context` and removes its scratch directory. */
void free_run_context(struct run_context *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_context, free_run_context)

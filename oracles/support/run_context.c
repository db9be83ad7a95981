#include "oracles/support/run_context.h"

#include <sys/personality.h>

struct run_context *create_run_context(size_t job_count) {
  struct run_context *context = g_new0(struct run_context, 1);
  context->cancellation = g_new0(struct cancellation, 1);
  context->scratch = create_scratch_directory(context->cancellation);
  context->pool = create_process_pool(job_count, context->cancellation);
  /* Children's temporary files go in the scratch directory, diagnostics are in English, and Clang's crashes skip
   * symbolization. */
  set_child_environment_variable(context->pool, "TMPDIR", get_scratch_directory_path(context->scratch));
  set_child_environment_variable(context->pool, "LC_ALL", "C");
  set_child_environment_variable(context->pool, "LLVM_DISABLE_SYMBOLIZATION", "1");
  /* A miscompiled call often receives an unrelated address. Disabling ASLR makes that address reproducible. */
  personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
  return context;
}

void free_run_context(struct run_context *context) {
  free_process_pool(context->pool);
  remove_scratch_directory(context->scratch);
  g_free(context->cancellation->reason);
  g_free(context->cancellation);
  g_free(context);
}

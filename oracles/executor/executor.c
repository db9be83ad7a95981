#include "oracles/executor/executor.h"

#include "oracles/executor/batch.h"

/* A larger batch amortizes the compilers' start-up time; a smaller one has less to recompile after a crash. */
static constexpr size_t MIN_BATCH_SIZE = 40;
static constexpr size_t MAX_BATCH_SIZE = 400;

struct schedule {
  GArray *batches;
  const struct progress_listener *listener;
  GMutex listener_lock;
};

static void execute_batch(void *context, size_t index) {
  struct schedule *schedule = context;
  struct batch batch = g_array_index(schedule->batches, struct batch, index);
  batch.unit_ids = CREATE_ARRAY(uint32_t);
  build_batch(&batch);
  if (!is_cancelled(batch.context->cancellation))
    launch_batch(&batch);
  g_clear_pointer(&batch.library_path, delete_scratch_file);
  g_array_unref(batch.unit_ids);
  g_mutex_lock(&schedule->listener_lock);
  if (schedule->listener)
    schedule->listener->report_batch(schedule->listener->context, batch.count);
  g_mutex_unlock(&schedule->listener_lock);
}

/* Splits the test cases of `group` evenly into batches of at most `max_size`, and appends them to `batches`. */
static void append_batches(GArray *batches, struct batch group, size_t max_size) {
  size_t batch_count = (group.count + max_size - 1) / max_size;
  for (size_t i = 0; i < batch_count; i++) {
    struct batch batch = group;
    size_t begin = group.count * i / batch_count;
    batch.test_cases += begin;
    batch.count = (group.count * (i + 1) / batch_count) - begin;
    APPEND(batches, batch);
  }
}

void execute_test_cases(struct run_context *context, struct test_case *const *test_cases, size_t count,
                        const struct progress_listener *listener) {
  if (!count)
    return;
  size_t max_size = CLAMP((count / get_job_count(context->pool)) + 1, MIN_BATCH_SIZE, MAX_BATCH_SIZE);
  g_autoptr(GArray) batches = CREATE_ARRAY(struct batch);
  g_autofree struct test_case **sorted = g_new(struct test_case *, count);
  size_t sorted_count = 0;
  /* Schedule platforms by descending index: on most hosts the higher indices are emulated, and so the slowest. */
  for (size_t platform_index = MAX_PLATFORMS; platform_index--;) {
    struct batch group = {.context = context, .test_cases = sorted + sorted_count};
    for (size_t i = 0; i < count; i++) {
      if (get_platform_index(test_cases[i]->platform) == platform_index) {
        group.platform = test_cases[i]->platform;
        group.count++;
        sorted[sorted_count++] = test_cases[i];
      }
    }
    append_batches(batches, group, max_size);
  }
  struct schedule schedule = {.batches = batches, .listener = listener};
  g_mutex_init(&schedule.listener_lock);
  run_parallel_tasks(context->pool, batches->len, execute_batch, &schedule);
  g_mutex_clear(&schedule.listener_lock);
}

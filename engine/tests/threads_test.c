/* Thread safety and fork safety. These tests also run under ThreadSanitizer and with the Apple test double. */
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/tests/fixtures.h"

constexpr long THREAD_COUNT = 4;
constexpr long SHARED_PLAN_COUNT = 200;

static struct vffi_plan *shared_plans[SHARED_PLAN_COUNT];
static _Atomic(struct vffi_closure *) exchanged_closure;
static pthread_barrier_t start_barrier;

/* Each closure is freed by the thread that swaps it out of `exchanged_closure`. */
static void *run_racing_thread(void *unused) {
  pthread_barrier_wait(&start_barrier);
  for (long i = 0; i < 6L * SHARED_PLAN_COUNT; i++) {
    struct vffi_plan *plan = shared_plans[i % SHARED_PLAN_COUNT];
    struct vffi_closure *closure = vffi_closure_new(plan, add_arguments_and_user_data, (void *)i, nullptr);
    assert_int_equal(call_function_via_stub(plan, vffi_closure_fn(closure), 2, 3), i + 5);
    vffi_closure_free(atomic_exchange(&exchanged_closure, closure));
    exercise_runtime(i % CALL_MODE_COUNT, i);
  }
  return unused;
}

TEST(threads_create_share_and_free_plans_and_closures) {
  pthread_t threads[THREAD_COUNT];
  pthread_barrier_init(&start_barrier, nullptr, THREAD_COUNT);
  for (size_t i = 0; i < SHARED_PLAN_COUNT; i++)
    shared_plans[i] = create_test_plan(LONGS_SIGNATURE, i % CALL_MODE_COUNT);
  for (size_t i = 0; i < THREAD_COUNT; i++)
    assert_int_equal(pthread_create(&threads[i], nullptr, run_racing_thread, nullptr), 0);
  for (size_t i = 0; i < THREAD_COUNT; i++)
    pthread_join(threads[i], nullptr);
  for (size_t i = 0; i < SHARED_PLAN_COUNT; i++)
    vffi_plan_free(shared_plans[i]);
  vffi_closure_free(exchanged_closure);
}

TEST(parent_and_child_do_not_overwrite_each_others_code) {
  struct vffi_plan *before = create_test_plan(LONGS_SIGNATURE, GENERATED);
  struct vffi_closure *closure = vffi_closure_new(before, add_arguments_and_user_data, nullptr, nullptr);
  int parent_wrote[2];
  assert_int_equal(pipe(parent_wrote), 0);
  pid_t child = fork();
  if (child == 0) {
    char byte = 0;
    assert_int_equal(read(parent_wrote[0], &byte, 1), 1);
    assert_true(vffi_plan_stub(create_test_plan("void f(double);", GENERATED), nullptr));
    assert_int_equal(call_closure(closure, 9, 2), 11);
    vffi_closure_free(closure);
    _exit(0);
  }
  assert_true(vffi_plan_stub(before, nullptr));
  assert_int_equal(write(parent_wrote[1], "", 1), 1);
  int status = -1;
  waitpid(child, &status, 0);
  assert_int_equal(status, 0);
  assert_int_equal(call_function_via_stub(before, vffi_closure_fn(closure), 10, 4), 14);
}

static atomic_bool should_stop;

static void *run_stress_thread(void *unused) {
  for (long i = 0; !should_stop; i++)
    exercise_runtime(i % CALL_MODE_COUNT, i);
  return unused;
}

static void exercise_runtime_in_child(void) {
  alarm(60); /* turns a deadlock into a failure */
  exercise_runtime(GENERATED, 1);
  exercise_runtime(INTERPRETED, 2);
}

TEST(a_child_forked_during_concurrent_use_does_not_deadlock) {
  pthread_t thread;
  exercise_runtime(GENERATED, 0);
  assert_int_equal(pthread_create(&thread, nullptr, run_stress_thread, nullptr), 0);
  for (size_t i = 0; i < 40; i++)
    assert_int_equal(run_function_in_child(exercise_runtime_in_child), 0);
  should_stop = true;
  pthread_join(thread, nullptr);
}

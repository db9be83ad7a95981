/* Backtraces and exceptions that start in a handler and unwind through its closure and a call stub. */
#include <execinfo.h>
#include <signal.h>
#include <sys/time.h>

#include "engine/tests/exception.h"
#include "engine/tests/fixtures.h"

/* Signatures whose call stubs use a tail call, a small frame, and a large realigned frame. */
static const char *const declarations[] = {
    "void f(long);", LONGS_SIGNATURE,
    "struct __attribute__((aligned(256))) s { char c[9000]; }; struct s f(struct s, struct s);"};

static vffi_stub stub;
static vffi_fn callee;
static void *outer_return;

static void prepare_call(size_t text, enum call_mode mode, vffi_handler handler) {
  struct vffi_plan *plan = create_test_plan(declarations[text], mode);
  stub = vffi_plan_stub(plan, nullptr);
  callee = vffi_closure_fn(vffi_closure_new(plan, handler, nullptr, nullptr));
}

[[gnu::noinline]] static void call_stub(void) {
  static alignas(256) char bytes[2][9216];
  outer_return = __builtin_return_address(0);
  stub(callee, bytes[0], (void *[]){bytes[1], bytes[1]});
}

static void run_test_for_each_stub_kind(vffi_handler handler, void (*run)(void)) {
  for (size_t i = 0; i < (size_t)3 * CALL_MODE_COUNT; i++) {
    prepare_call(i % 3, i / 3, handler);
    run();
  }
}

static void throw_exception_from_handler(void *, void *const *, void *) {
  throw_number(40);
}

static void assert_exception_is_caught(void) {
  assert_int_equal(catch_number(call_stub, 2), 42);
}

TEST(an_exception_unwinds_through_a_closure_and_a_stub) {
  run_test_for_each_stub_kind(throw_exception_from_handler, assert_exception_is_caught);
}

static size_t complete_trace_count;

static void capture_backtrace_in_handler(void *, void *const *, void *) {
  void *frames[32];
  for (int i = backtrace(frames, 32); i--;)
    complete_trace_count += frames[i] == outer_return;
}

TEST(a_backtrace_unwinds_through_a_closure_and_a_stub) {
  run_test_for_each_stub_kind(capture_backtrace_in_handler, call_stub);
  assert_int_equal(complete_trace_count, (size_t)3 * CALL_MODE_COUNT);
}

static volatile sig_atomic_t sample_count;

static void sample_backtrace(int) {
  void *frames[32];
  sample_count += backtrace(frames, 32) > 0; /* NOLINT(bugprone-signal-handler): simulates a sampling profiler */
}

static void ignore_call(void *, void *const *, void *) {}

static void call_stub_under_sampling_timer(void) {
  struct timeval interval = {.tv_usec = 500};
  setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, nullptr);
  for (sample_count = 0; sample_count < 300;)
    call_stub();
  setitimer(ITIMER_REAL, &(struct itimerval){}, nullptr);
}

TEST(a_backtrace_from_any_instruction_does_not_crash) {
  sample_backtrace(0); /* the first call of backtrace loads the unwinder */
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = sample_backtrace}, nullptr);
  run_test_for_each_stub_kind(ignore_call, call_stub_under_sampling_timer);
}

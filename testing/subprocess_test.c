/* Tests subprocess.c on both architectures, which also covers testing/run_under_qemu. */
#include "testing/subprocess.h"

#include <signal.h>

#include "testing/test.h"

static void return_from_child(void) {}

static void raise_sigkill(void) {
  raise(SIGKILL);
}

static void fail_assertion(void) {
  fail_test("this failure is intended");
}

TEST(run_function_in_child_returns_the_exit_status_or_negated_signal) {
  assert_int_equal(run_function_in_child(return_from_child), 0);
  assert_int_equal(run_function_in_child(raise_sigkill), -SIGKILL);
  assert_int_equal(run_function_in_child(fail_assertion), 1);
}

/* Sample tests that pass, fail, skip, test_raises_sigkill or exit. framework_test.c runs this program and checks its
 * output. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>

#include "testing/test.h"

static int counter;

static void check_parameter(const void *parameter) {
  assert_string_equal(parameter, "good");
}

SET_UP(configure_sample) {
  counter = 1;
  register_test("registered_at_run_time", check_parameter, "good");
  if (getenv("SAMPLE_ONE_PROCESS"))
    disable_test_isolation();
  require(!getenv("SAMPLE_FAIL_SET_UP"), "SAMPLE_FAIL_SET_UP is set");
}

TEST_WITH(check_parameter, "good", "good")
TEST_WITH(check_parameter, "bad", "bad")

TEST(counter_is_1_in_the_first_test) {
  assert_int_equal(counter++, 1);
}

TEST(counter_is_1_in_the_second_test) {
  assert_int_equal(counter++, 1);
}

TEST(test_raises_sigkill) {
  raise(SIGKILL);
}

TEST(test_calls_exit) {
  exit(0);
}

TEST(test_calls_skip) {
  skip();
}

static void *fail_test_on_thread(void *) {
  fail_test("failure on a thread");
}

TEST(test_fails_on_a_thread) {
  pthread_t thread;
  pthread_create(&thread, nullptr, fail_test_on_thread, nullptr);
  pthread_join(thread, nullptr);
}

#define FAILING_TEST(assertion, ...)                                                                                   \
  TEST(failing_##assertion) {                                                                                          \
    assertion(__VA_ARGS__);                                                                                            \
  }

FAILING_TEST(assert_true, counter == 2)
FAILING_TEST(assert_false, counter == 1)
FAILING_TEST(assert_null, &counter)
FAILING_TEST(assert_non_null, getenv("SAMPLE_UNSET"))
FAILING_TEST(assert_ptr_equal, &counter, &counter + 1)
FAILING_TEST(assert_int_equal, counter, 17)
FAILING_TEST(assert_int_not_equal, counter, 1)
FAILING_TEST(assert_string_equal, nullptr, "a")
FAILING_TEST(assert_string_not_equal, "a", "a")
FAILING_TEST(assert_memory_equal, "abc", "abd", 3)
FAILING_TEST(assert_in_range, -counter, 0, SIZE_MAX)
FAILING_TEST(assert_contains, "abc", "x")
FAILING_TEST(assert_return_code, -counter, ENOENT)

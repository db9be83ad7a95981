/* Tests the test framework by checking the output and exit status of framework_sample.c. */
#include "testing/subprocess.h"
#include "testing/test.h"

#define RUN_SAMPLE(expected_status, ...) CAPTURE_OUTPUT(expected_status, "testing/framework_sample", __VA_ARGS__)

/* Calls abort() instead of an assertion, because the assertions are under test. */
TEST(each_assertion_fails_on_an_unexpected_value) {
  if (!strstr(RUN_SAMPLE(1, "failing_*"), "13 of 13 tests failed"))
    abort();
}

TEST(a_failure_reports_its_location_and_values) {
  const char *output = RUN_SAMPLE(1, "failing_*");
  assert_contains(output, "testing/framework_sample.c:");
  assert_contains(output, "(counter, 17): got 1 (0x1), expected 17 (0x11)\n[  FAILED  ] failing_assert_int_equal\n");
  assert_contains(output, "byte 2 of 3 is 0x63, expected 0x64");
  assert_contains(output, "got -1, expected 0 to 18446744073709551615");
}

TEST(tests_run_in_source_order_and_in_isolation) {
  assert_string_equal(RUN_SAMPLE(0, "test_calls_skip", "counter_*"),
                      "[ RUN      ] counter_is_1_in_the_first_test\n[       OK ] counter_is_1_in_the_first_test\n"
                      "[ RUN      ] counter_is_1_in_the_second_test\n[       OK ] counter_is_1_in_the_second_test\n"
                      "[ RUN      ] test_calls_skip\n[  SKIPPED ] test_calls_skip\n0 of 3 tests failed\n");
}

TEST(tests_in_one_process_share_state_and_continue_after_a_failure) {
  setenv("SAMPLE_ONE_PROCESS", "1", 1);
  assert_contains(RUN_SAMPLE(1, "test_calls_skip", "counter_*"),
                  "[  SKIPPED ] test_calls_skip\n1 of 3 tests failed\n  counter_is_1_in_the_second_test");
}

TEST(a_crash_an_early_exit_or_a_failure_on_a_thread_fails_one_test) {
  const char *output =
      RUN_SAMPLE(1, "test_raises_sigkill", "test_calls_exit", "test_fails_on_a_thread", "test_calls_skip");
  assert_contains(output, "terminated by signal 9");
  assert_contains(output, "3 of 4 tests failed");
}

TEST(a_test_receives_its_parameter) {
  assert_contains(RUN_SAMPLE(1, "check_parameter/*", "registered_*"), "1 of 3 tests failed\n  check_parameter/bad\n");
  assert_contains(RUN_SAMPLE(0, "check_parameter/*", "--skip=*/bad"), "0 of 1 tests failed");
}

TEST(a_failed_set_up_fails_every_test) {
  setenv("SAMPLE_FAIL_SET_UP", "1", 1);
  assert_contains(RUN_SAMPLE(1, "counter_*"), "2 of 2 tests failed");
}

TEST(an_unknown_test_name_is_an_error) {
  assert_contains(RUN_SAMPLE(1, "absent"), "none matches");
}

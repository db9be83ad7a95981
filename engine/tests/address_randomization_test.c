/* Checks that generated code is not at a fixed address. Addresses are randomized at exec, so the test runs
 * $LINUX_TEST_PROGRAM twice. */
#include "testing/subprocess.h"
#include "testing/test.h"

TEST(stub_addresses_differ_between_processes) {
  const char *const command[] = {getenv("LINUX_TEST_PROGRAM"), "callees_and_handlers_may_be_at_any_distance", nullptr};
  assert_non_null(command[0]);
  char *first_output = strdup(capture_output(0, command));
  assert_string_not_equal(first_output, capture_output(0, command));
  free(first_output);
}

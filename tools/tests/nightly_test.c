/* Tests tools/nightly and the regression reports that it writes. */
#include "tools/tests/faulty_data.h"

#define NIGHTLY_COMMAND                                                                                                \
  "ABIFUZZ=$abifuzz tools/nightly --dir \"$t/the nights\" --count 20 --target aarch64-aapcs64 "                        \
  "--isa neon --opt O0 --cc gcc-12 --cc clang-22 "

TEST(the_second_run_reports_an_injected_engine_fault_as_the_only_regression) {
  skip_unless_reference_compilers_available("neon");
  run_script(NIGHTLY_COMMAND "--seed 1 --shard 0/2; " NIGHTLY_COMMAND "--seed 1 --shard 1/2\n"
                             "ABIFUZZ=$abifuzz tools/nightly --dir \"$t/the nights\" --join");
  assert_exit_status(0);
  create_faulty_data_directory();
  const struct command_result *result =
      run_script("ABIFUZZ_DATA=$t/faulty INJECTED_FAULT=wide-hfa " NIGHTLY_COMMAND "--seed 2");
  assert_exit_status(1);
  assert_contains(result->out, "\n1 regression, ");
  result = run_script("cat \"$t/the nights/latest/diff.json\"");
  const json_t *regressions = json_object_get(result->json, "regressions");
  assert_int_equal(json_array_size(regressions), 1);
  assert_true(has_party(json_array_get(regressions, 0), "vffi"));
  assert_contains(run_script(NIGHTLY_COMMAND "--seed 3")->out, " 1 fixed, ");
  assert_exit_status(0);
  result = run_script("cd \"$t/the nights\"; test \"$(grep -c '<tr><td' history.html)\" = 3; cat history.html");
  assert_exit_status(0);
  assert_contains(result->out, "<td class=\"bad\"><a href=\"./");
}

/* Tests `diff` on pairs of stored runs. */
#include "tools/tests/scripts.h"

/* Asserts that the JSON array `key` of `result` has `expected_size` elements, and returns element 0. */
static const json_t *assert_json_array_size(const struct command_result *result, const char *key,
                                            size_t expected_size) {
  const json_t *group = json_object_get(result->json, key);
  require(json_array_size(group) == expected_size, "'%s' has %zu elements; expected %zu:\n%s", key,
          json_array_size(group), expected_size, result->out);
  return json_array_get(group, 0);
}

#define RUN_DIFF(old, new) ABIFUZZ("diff", get_temporary_path(old), get_temporary_path(new), "--json")

TEST(a_diff_reports_the_int128_change_between_clang_versions) {
  skip_unless_available("clang-19", "sse2");
  skip_unless_available("clang-22", "sse2");
  run_script("store_run() { \"$abifuzz\" explain --target x86_64-sysv --isa sse2 --opt O0 --ffi none --out \"$t/$1\" "
             "\"${@:2}\" || test $? = 1; }\n"
             "case=corpus/cases/int128-then-long.h\n"
             "for v in 19 22; do store_run both-$v --cc gcc --cc clang-$v $case; store_run alone-$v --cc clang-$v "
             "$case; done\n"
             "store_run other --cc gcc --cc clang-22 -e 'void f(int);'");
  assert_exit_status(0);
  const struct command_result *result = RUN_DIFF("both-22", "both-19");
  assert_exit_status(1);
  assert_true(has_party(assert_json_array_size(result, "regressions", 1), "clang-19"));
  assert_json_array_size(RUN_DIFF("both-19", "both-22"), "fixed", 1);
  assert_exit_status(0);
  assert_json_array_size(RUN_DIFF("both-19", "both-19"), "still_failing", 1);
  assert_json_array_size(RUN_DIFF("both-19", "other"), "no_longer_tested", 1);
  assert_json_array_size(RUN_DIFF("other", "both-19"), "newly_found", 1);
  assert_exit_status(0);
  result = RUN_DIFF("alone-19", "alone-22");
  assert_exit_status(0);
  const json_t *value = json_array_get(json_object_get(assert_json_array_size(result, "changed", 1), "values"), 0);
  assert_contains(require_json_string(value, "old"), "at sp+16");
  assert_contains(require_json_string(value, "new"), "in r9");
}

TEST(a_diff_reports_a_changed_layout) {
  skip_unless_available("gcc-12", "sse2");
  const struct command_result *result =
      run_script("for flag in -fno-pack-struct -fpack-struct; do \"$abifuzz\" explain --isa sse2 --target x86_64-sysv "
                 "--ffi none --cc \"gcc $flag\" --out \"$t/run$flag\" -e 'struct s { char c; int i[9]; }; void "
                 "f(struct s);' >/dev/null; done\n"
                 "\"$abifuzz\" diff \"$t/run-fno-pack-struct\" \"$t/run-fpack-struct\"");
  assert_contains(result->out, "was: size 40, alignment 4; padding in bytes 1..3\n      now: size 37, alignment 1");
}

TEST(a_report_without_a_signature_log_is_neither_compared_nor_merged) {
  static const char *const commands[] = {"diff printed.json stored", "diff stored printed.json",
                                         "merge stored printed.json --out joined"};
  skip_unless_available("gcc-12", "sse2");
  run_script("cd \"$t\"; " CHECK_COMMAND "--cc gcc-12 -e 'void f(int);' --json >printed.json\n" CHECK_COMMAND
             "--cc gcc-12 -e 'void f(int);' --out stored; \"$abifuzz\" report printed.json");
  assert_exit_status(0);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *script = g_strdup_printf("cd \"$t\"; \"$abifuzz\" %s", commands[i]);
    const struct command_result *result = run_script(script);
    assert_contains(result->err, "printed.json: the report has no signature log (key 'tried')");
    assert_contains(result->err, "--out");
    assert_exit_status(2);
  }
}

TEST(the_junit_report_has_a_failure_exactly_when_diff_exits_with_status_1) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result = run_script(
      CHECK_COMMAND
      "--cc gcc-12 --cc clang-22 -e 'void f(int);' --out \"$t/clean\" >/dev/null\n" CHECK_COMMAND
      "--cc gcc-12 --cc clang-22 corpus/cases/one-lane-float.h --blind --out \"$t/found\" >/dev/null || test $? = 1\n"
      "cd \"$t\"; for flag in '' --fail-on-new; do status=0\n"
      "  \"$abifuzz\" diff clean found $flag --format junit >diff.xml || status=$?\n"
      "  echo $status $(xmllint --xpath 'concat(//testsuite/@failures, count(//failure))' diff.xml)\n"
      "done");
  assert_exit_status(0);
  assert_string_equal(result->out, "0 00\n1 11\n");
}

/* The test edits the signature log of the run `flaky` to record that its failing signature also passed once. */
TEST(reordering_the_compilers_is_not_a_toolchain_change) {
  skip_unless_reference_compilers_available("sse2");
  run_script("case=corpus/cases/one-lane-float.h\n" CHECK_COMMAND
             "--cc gcc-12 --cc clang-22 $case --out \"$t/flaky\" || test $? = 1\n" CHECK_COMMAND
             "--cc clang-22 --cc gcc-12 $case --out \"$t/swapped\" || test $? = 1\n"
             "cd \"$t/flaky\"; log=$(echo tried-*); hash=$(sed -n 2p $log)\n"
             "printf '#\\tx86_64-sysv\\tsse2\\textra\\t gcc/O0 clang/O0 \\t  \\n%s\\n' $hash >>$log\n"
             "sed -i \"s/\\\"bytes\\\": [0-9]*/\\\"bytes\\\": $(wc -c <$log)/\" run.json");
  assert_exit_status(0);
  const json_t *finding = assert_json_array_size(RUN_DIFF("flaky", "swapped"), "still_failing", 1);
  assert_exit_status(0);
  assert_true(require_json_size(finding, "passed_in_the_other") > 0);
}

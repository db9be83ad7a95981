/* Tests sharding and the merging of stored runs. */
#include "tools/tests/scripts.h"

TEST(merged_shards_equal_an_unsharded_run) {
  skip_unless_reference_compilers_available("sse2");
  run_script(DEFINE_SUMMARIZE_RUN RUN_COMMAND
             "--count 400 --seed 2 --out \"$t/one\" >/dev/null\n"
             "parallel --will-cite -q -j2 " RUN_COMMAND
             "--count 400 --seed 2 --shard {}/4 --out \"$t/shard{}\" ::: 0 1 2 3 >/dev/null\n"
             "\"$abifuzz\" merge \"$t\"/shard? \"$t/shard1\" --out \"$t/merged\" | grep -q '^400 signatures'\n"
             "diff <(summarize_run \"$t/one\") <(summarize_run \"$t/merged\"); summarize_run \"$t/merged\" | wc -l | "
             "grep -q '^4[1-9][0-9]$'\n"
             "rm -r \"$t/shard3\"; \"$abifuzz\" report \"$t/merged\" --json");
  assert_exit_status(0);
  assert_reproducer_fails(require_json_string(assert_finding("divergence"), "folder"));
  assert_contains(run_script("\"$abifuzz\" merge \"$t\"/shard? --out \"$t/part\"")->err, "only 3 of 4 shards");
  assert_exit_status(3);
}

TEST(a_stored_path_cannot_escape_the_run_directory) {
  skip_unless_reference_compilers_available("sse2");
  run_script("\"$abifuzz\" check corpus/cases/one-lane-float.h --out \"$t/a\" >/dev/null || true\n"
             "sed -i 's|\"folder\": \".*\"|\"folder\": \"../..\"|' \"$t/a/run.json\"\n"
             "\"$abifuzz\" merge \"$t/a\" --out \"$t/deep/b\" --json || test \"$(ls \"$t/deep\")\" = b");
  assert_exit_status(0);
  assert_true(json_is_null(json_object_get(assert_finding("divergence"), "folder")));
}

/* Creates stored runs in the temporary directory, unless they exist. `sIofN` is shard I of N. `seed8`, `longer` and
 * `swapped` are shard 1 of 2 with another seed, --count or compiler order. */
static void create_small_shards() {
  skip_unless_reference_compilers_available("sse2");
  run_script("cd \"$t\"; test ! -e s0of4 || exit 0\n"
             "run_shard() { \"$abifuzz\" run --target x86_64-sysv --isa sse2 --opt O0 --count 8 --seed 7 --source "
             "enumeration --shard $2 --out $1 \"${@:3}\"; }\n"
             "both='--cc gcc-12 --cc clang-22'; run_shard s0of2 0/2 $both; run_shard seed8 1/2 $both --seed 8\n"
             "run_shard longer 1/2 $both --count 10; run_shard swapped 1/2 --cc clang-22 --cc gcc-12\n"
             "for i in 3 2 1 0; do run_shard s${i}of4 $i/4 $both; done");
  assert_exit_status(0);
}

static const struct command_result *merge_runs(const char *runs, const char *output_directory) {
  g_autofree char *script = g_strdup_printf("cd \"$t\"; \"$abifuzz\" merge %s --out %s --json", runs, output_directory);
  return run_script(script);
}

static size_t get_call_count(const struct command_result *result) {
  assert_exit_status(0);
  return require_json_size(require_json_element(result->json, "targets", 0), "calls");
}

TEST(only_shards_of_the_same_run_form_a_complete_set) {
  static const char *const mixed[] = {"s0of2 s1of4", "s0of2 seed8", "s0of2 longer", "s0of2 swapped s1of4"};
  create_small_shards();
  for (size_t i = 0; i < G_N_ELEMENTS(mixed); i++) {
    assert_contains(merge_runs(mixed[i], "mixed")->err, "only 1 of ");
    assert_exit_status(3);
  }
  assert_int_equal(require_json_size(merge_runs("s0of2 swapped", "mixed")->json, "signatures"), 8);
  assert_exit_status(0);
}

TEST(shards_of_a_check_must_have_the_same_input_files) {
  skip_unless_available("gcc", "sse2");
  run_script("cd \"$t\"; for run in int:0 int:1 long:1; do \"$abifuzz\" check -e \"void f(${run%:*});\" --target "
             "x86_64-sysv --isa sse2 --cc gcc --shard ${run#*:}/2 --out ${run%:*}${run#*:}; done");
  assert_exit_status(0);
  assert_int_equal(require_json_size(merge_runs("int0 int1", "checks")->json, "signatures"), 1);
  assert_exit_status(0);
  assert_contains(merge_runs("int0 long1", "checks")->err, "only 1 of 2");
  assert_exit_status(3);
}

TEST(merged_runs_can_be_merged_again) {
  create_small_shards();
  size_t call_count = get_call_count(merge_runs("s?of4", "all"));
  assert_contains(merge_runs("s[01]of4", "low")->err, "only 2 of 4 shards");
  assert_contains(merge_runs("s[23]of4", "high")->err, "only 2 of 4 shards");
  const struct command_result *result = merge_runs("low high", "again");
  assert_int_equal(get_call_count(result), call_count);
  assert_int_equal(json_array_size(json_object_get(result->json, "merged")), 4);
}

TEST(no_shard_is_counted_twice) {
  static const char *const overlapping[] = {"every s0of4", "s0of4 every", "middle every", "cut s?of4"};
  create_small_shards();
  size_t call_count = get_call_count(merge_runs("s?of4", "every"));
  merge_runs("s[12]of4", "middle");
  merge_runs("s[01]of4", "first");
  run_script("cd \"$t\"; cp -r s0of4 cut; sed -i 's/\"failure\": null/\"failure\": \"interrupted\"/' cut/run.json");
  assert_exit_status(0);
  for (size_t i = 0; i < G_N_ELEMENTS(overlapping); i++)
    assert_int_equal(get_call_count(merge_runs(overlapping[i], "once")), call_count);
  assert_contains(merge_runs("first middle s3of4", "once")->err, "first and middle both contain shard 1/4");
  assert_exit_status(2);
}

TEST(runs_with_different_parties_are_rejected_in_any_order) {
  static const char *const orders[] = {"gcc both", "both gcc", "avx gcc both", "avx both gcc"};
  skip_unless_reference_compilers_available("sse2");
  skip_unless_available("gcc-12", "avx");
  run_script("cd \"$t\"; " CHECK_COMMAND "-e 'void f(int);' --cc gcc-12 --out gcc\n" CHECK_COMMAND
             "-e 'void f(int);' --cc gcc-12 --cc clang-22 --out both\n"
             "\"$abifuzz\" check --target x86_64-sysv --isa avx -e 'void f(int);' --cc gcc-12 --out avx");
  assert_exit_status(0);
  for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
    assert_contains(merge_runs(orders[i], "parties")->err, "both has clang-22 -O0");
    assert_exit_status(2);
  }
  merge_runs("avx both", "parties");
  assert_exit_status(0);
}

TEST(merge_does_not_follow_symbolic_links) {
  skip_unless_reference_compilers_available("sse2");
  run_script(
      STORE_FINDING("inner") "cd \"$t\"; cp -r inner outer; cp -r inner single; name=$(ls inner/findings)\n"
                             "mkdir outside; echo mine >outside/notes.txt\n"
                             "ln -s \"$t/outside\" inner/findings/$name/directory; ln -s \"$t/outside/notes.txt\" "
                             "inner/findings/$name/file\n"
                             "mv outer/findings moved; ln -s ../moved outer/findings\n"
                             "rm -r single/findings/$name; ln -s \"$t/outside\" single/findings/$name");
  assert_exit_status(0);
  merge_runs("inner", "copied");
  assert_exit_status(1);
  run_script("cd \"$t\"/copied/findings/*; test -s case.h; test ! -e directory; test ! -e file");
  assert_exit_status(0);
  assert_contains(merge_runs("outer", "copied")->err, "outer/findings is a symbolic link");
  assert_exit_status(2);
  assert_contains(merge_runs("single", "copied")->err, " is a symbolic link");
  assert_exit_status(2);
}

TEST(a_run_directory_may_have_an_unprintable_name) {
  skip_unless_reference_compilers_available("sse2");
  run_script(STORE_FINDING("plain") "mkdir \"$t/names\"; cd \"$t/names\"\n"
                                    "\"$abifuzz\" merge ../plain --out $'caf\\xe9' || test $? = 1\n"
                                    "\"$abifuzz\" merge $'caf\\xe9' --out $'bell\\a' || test $? = 1\n"
                                    "test $(ls -b | wc -l) = 2; test -s $'caf\\xe9'/findings/*/case.h; test -s "
                                    "$'bell\\a'/findings/*/case.h");
  assert_exit_status(0);
}

TEST(a_failed_merge_preserves_the_existing_run) {
  static const char *const faults[] = {"truncate -s 5 input/tried-*", "rm -r input/findings", "touch kept/findings",
                                       "ulimit -f 1"};
  skip_unless_reference_compilers_available("sse2");
  run_script(STORE_FINDING("intact") CHECK_COMMAND "--cc gcc-12 -e 'void f(int);' --out \"$t/earlier\"");
  assert_exit_status(0);
  for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autofree char *script = g_strdup_printf("cd \"$t\"; rm -rf input kept; cp -r intact input; cp -r earlier kept\n"
                                              "(%s; \"$abifuzz\" merge input --out kept) || status=$?\n"
                                              "test $status -gt 1; diff -r -x findings earlier kept",
                                              faults[i]);
    run_script(script);
    assert_exit_status(0);
  }
  run_script("cd \"$t\"; \"$abifuzz\" merge intact --out kept || cmp earlier/run.json kept/run.1.json");
  assert_exit_status(0);
}

TEST(the_timeline_has_the_earliest_time_of_each_class) {
  static const char *const orders[] = {"slow fast", "fast slow"};
  create_small_shards();
  run_script("cd \"$t\"; set_timeline() { cp -r $1 $2; sed -i -z -E 's/\"timeline\": [^]]*]/\"timeline\": [{\"class\": "
             "\"'$3'\", \"seconds\": '$4'}, {\"class\": \"'$5'\", \"seconds\": '$6'}]/' $2/run.json; }\n"
             "set_timeline s0of2 slow a 2.5 b 9.5; set_timeline swapped fast b 1.5 a 3.5");
  assert_exit_status(0);
  for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
    g_autofree char *timeline = json_dumps(json_object_get(merge_runs(orders[i], "timed")->json, "timeline"), 0);
    assert_contains(timeline, "[{\"class\": \"b\", \"seconds\": 1.5}, {\"class\": \"a\", \"seconds\": 2.5}]");
  }
}

/* Tests backward compatibility with the files that release d1fc3dc wrote using GCC 12 and Clang 22. The fixtures in
 * format1/ are its output with paths removed, and never change. Expected values come from that release. */
#include "tools/tests/scripts.h"

SET_UP(copy_fixtures) {
  run_script("cp -rL tools/tests/format1/. \"$t\"; chmod -R u+w \"$t\"");
  assert_exit_status(0);
}

TEST(a_stored_run_is_reported_in_every_format) {
  static const char *const formats[] = {"text", "md", "html", "junit", "json"};
  const struct command_result *result = nullptr;
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    result = ABIFUZZ("report", get_temporary_path("run"), "--format", formats[i]);
    assert_exit_status(0);
    assert_contains(result->out, "1-e20c45a97c");
    assert_contains(result->out, "1-243483ff7d");
  }
  assert_int_equal(require_json_size(result->json, "signatures"), 60);
  assert_contains(ABIFUZZ("history", get_temporary_path("run"), "--json")->out, "gcc 12.2.0");
}

TEST(a_stored_run_is_valid_input_for_diff_and_merge) {
  skip_unless_reference_compilers_available("sse2");
  skip_unless_available("gcc-12", "neon");
  run_script(RUN_COMMAND "--target aarch64-aapcs64 --isa neon --count 30 --seed 3 --out \"$t/new\"");
  assert_exit_status(0);
  const struct command_result *result = ABIFUZZ("diff", get_temporary_path("run"), get_temporary_path("new"), "--json");
  assert_exit_status(0);
  assert_int_equal(json_array_size(json_object_get(result->json, "still_failing")), 2);
  result = ABIFUZZ("merge", get_temporary_path("run"), "--out", get_temporary_path("merged"), "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 60);
  assert_int_equal(get_finding_count(), 2);
}

TEST(a_resumed_run_generates_the_same_signatures_as_release_d1fc3dc) {
  skip_unless_available("gcc-12", "neon");
  const struct command_result *result = ABIFUZZ("run", "--resume", get_temporary_path("interrupted"), "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 700);
  assert_int_equal(get_finding_count(), 7);
  result = run_script(
      "awk '/^#/ { is_counted = /counted/; next } is_counted' \"$t\"/interrupted/tried-* | LC_ALL=C sort | sha256sum");
  assert_contains(result->out, "b6608b7d15bafdcb97baeb11019658eb5ddcc2fe6d02bdef2fd48a939315c4ce");
}

TEST(a_stored_finding_reproduces_with_the_same_class_id_and_its_scripts_run) {
  skip_unless_reference_compilers_available("sse2");
  ABIFUZZ("repro", get_temporary_path("finding"), "--json");
  assert_exit_status(1);
  assert_string_equal(require_json_string(assert_finding("divergence"), "class"), "1-d64a942806");
  assert_reproducer_fails(get_temporary_path("finding"));
}

TEST(a_stored_known_list_still_suppresses_its_class) {
  skip_unless_reference_compilers_available("sse2");
#define SHORT_ENUMS_COMMAND                                                                                            \
  "\"$abifuzz\" run --target x86_64-sysv --isa sse2 --opt O0 --cc gcc-12 "                                             \
  "--cc 'clang-22 -fshort-enums' --ffi none --count 60 --seed 5"
  run_script(SHORT_ENUMS_COMMAND);
  assert_exit_status(1);
  assert_contains(run_script(SHORT_ENUMS_COMMAND " --known \"$t/known\"")->out, "1-726c50f045");
  assert_exit_status(0);
}

TEST(a_stored_corpus_is_selected_by_its_party_hash_and_every_input_is_read) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result = run_script(
      "for input in \"$t\"/corpus/95bb4398/*; do cp \"$input\" \"$t/input-${input##*/}.h\"; done\n" CHECK_COMMAND
      "--cc clang-22 --json \"$t\"/input-*.h");
  assert_int_equal(require_json_size(result->json, "signatures"), 47);
  result =
      run_script(RUN_COMMAND "--time 1s --seed 2 --source guided --corpus \"$t/corpus\" >/dev/null || test $? = 1\n"
                             "ls \"$t/corpus\"");
  assert_exit_status(0);
  assert_string_equal(result->out, "95bb4398\n");
}

/* Tests --known and --skip in `check`, and the grouping of findings by ISA level in the text report. */
#include "tools/tests/command.h"

#define COMMON_OPTIONS "--target", "x86_64-sysv", "--opt", "O0", "--ffi", "none"
#define CHECK(...) ABIFUZZ("check", COMMON_OPTIONS, "--isa", "sse2", REFERENCE_COMPILERS, __VA_ARGS__)
#define VECTOR_TYPEDEF "typedef float v1f __attribute__((vector_size(4)));\n"

/* GCC passes the argument of `draw` on the stack, and Clang in a GPR. `stored_run` is a check of `header` without
 * waivers, and is the known list of most tests. */
static const char *header, *stored_run;

SET_UP(store_check_with_one_finding) {
  skip_unless_reference_compilers_available("sse2");
  header = write_temporary_file("api.h", VECTOR_TYPEDEF "void draw(v1f);\nint count(int);\nlong size(long);\n");
  stored_run = get_temporary_path("stored");
  CHECK(header, "--out", stored_run, "--json");
  assert_exit_status(1);
  assert_int_equal(get_finding_count(), 1);
}

static void assert_waiver_counts(const struct command_result *result, size_t finding_count, size_t function_count) {
  const json_t *waivers = json_object_get(result->json, "waived");
  assert_int_equal(require_json_size(waivers, "findings"), finding_count);
  assert_int_equal(require_json_size(waivers, "functions"), function_count);
}

static size_t count_substrings(const char *text, const char *substring) {
  size_t count = 0;
  for (; (text = strstr(text, substring)); text++)
    count++;
  return count;
}

/* Copies the known list `source` to get_temporary_path(name), applying the sed script `script` to its case file. */
static const char *create_edited_known_list(const char *source, const char *name, const char *script) {
  run_script(format_string("mkdir \"$t/%1$s\"; cases=(\"%2$s\"/findings/*/case.h)\n"
                           "sed -e '%3$s' \"${cases[0]}\" >\"$t/%1$s/case.h\"",
                           name, source, script));
  assert_exit_status(0);
  return get_temporary_path(name);
}

/* ---- --known ---- */

TEST(the_builtin_list_waives_nothing_and_adds_no_json_key) {
  const struct command_result *result = ABIFUZZ("report", stored_run, "--json");
  assert_true(json_is_true(json_object_get(get_finding(0), "known")));
  assert_null(strstr(result->out, "\"waived\""));
  assert_null(strstr(result->out, "\"skip\""));
}

TEST(a_known_list_waives_its_class) {
  const struct command_result *result = CHECK(header, "--known", stored_run, "--json");
  assert_exit_status(0);
  assert_true(json_is_true(json_object_get(get_finding(0), "waived")));
  assert_waiver_counts(result, 1, 0);
}

TEST(a_known_list_does_not_waive_another_class) {
  const struct command_result *result = CHECK(header, "corpus/cases/int128-then-long.h", "-e",
                                              VECTOR_TYPEDEF "v1f get(void);", "--known", stored_run, "--json");
  assert_exit_status(1);
  assert_waiver_counts(result, 1, 0);
  assert_true(get_finding_count() > 1);
}

TEST(a_known_list_does_not_waive_an_unlisted_version) {
  const char *list =
      create_edited_known_list(stored_run, "older", "s/^.. versions: .*/\\/\\/ versions: gcc 12, clang 14/");
  CHECK(header, "--known", list, "--json");
  assert_exit_status(1);
  assert_null(json_object_get(get_finding(0), "waived"));
}

TEST(a_known_list_waives_a_builtin_class_that_it_lists_under_another_id) {
  CHECK(header, "--known", create_edited_known_list(stored_run, "renamed", "s/class: 1-.*/class: 1-0123456789/"));
  assert_exit_status(0);
}

TEST(a_known_list_never_waives_a_finding_against_vffi) {
  /* The wrapper is identified as GCC, so vffi is evaluated against its short enums. */
  const char *wrapper = write_temporary_file("bin/wrapper", "#!/bin/sh\nexec gcc-12 -fshort-enums \"$@\"\n");
#define CHECK_VFFI(...)                                                                                                \
  ABIFUZZ("check", TARGET_OPTIONS("sse2"), "--opt", "O0", "--cc", wrapper, "-e", "enum e { A }; void f(enum e);",      \
          "--json", __VA_ARGS__)
  const char *run = get_temporary_path("vffi");
  CHECK_VFFI("--out", run);
  assert_true(has_party(get_finding(0), "vffi"));
  assert_contains(CHECK_VFFI("--known", run)->err, "cannot suppress a vffi finding");
  assert_exit_status(2);
  const char *list = create_edited_known_list(run, "forged", "/ kind: /a // versions: gcc 0-, vffi 0-");
  assert_null(json_object_get(CHECK_VFFI("--known", list)->json, "waived"));
  assert_exit_status(1);
}

TEST(repro_ignores_waivers) {
  ABIFUZZ("report", stored_run, "--json");
  ABIFUZZ("repro", format_string("%s", require_json_string(get_finding(0), "folder")), "--known", stored_run);
  assert_exit_status(1);
}

/* ---- --skip ---- */

TEST(skip_waives_matching_functions_and_reports_an_unmatched_pattern) {
  const struct command_result *result = CHECK(header, "--skip", "dr*", "--skip", "s?ze", "--skip", "raw", "--json");
  assert_exit_status(0);
  assert_int_equal(get_finding_count(), 0);
  assert_int_equal(require_json_size(result->json, "signatures"), 1);
  assert_waiver_counts(result, 0, 2);
  const json_t *waivers = json_object_get(result->json, "waived");
  assert_string_equal(json_string_value(require_json_element(waivers, "function_names", 0)), "draw");
  assert_int_equal(json_array_size(json_object_get(waivers, "unmatched_patterns")), 1);
  assert_string_equal(json_string_value(require_json_element(waivers, "unmatched_patterns", 0)), "raw");
}

TEST(skip_does_not_waive_another_function_with_the_same_signature) {
  CHECK("-e", VECTOR_TYPEDEF "void draw(v1f); void fill(v1f);", "--skip", "draw", "--json");
  assert_exit_status(1);
  assert_contains(require_json_string(get_finding(0), "origin"), "fill");
}

TEST(skip_waives_a_function_that_cannot_be_checked) {
  const char *path = write_temporary_file("unsupported.h", "#pragma once\nint count(int);\n"
                                                           "struct opaque; void take(struct opaque);\n");
  CHECK(path);
  assert_exit_status(3);
  assert_waiver_counts(CHECK(path, "--skip", "take", "--json"), 0, 1);
  assert_exit_status(0);
}

TEST(skip_waives_a_function_that_the_target_does_not_support) {
  const char *text = "int count(int); void take(svint32_t);";
  CHECK("-e", text);
  assert_exit_status(3);
  CHECK("-e", text, "--skip", "take");
  assert_exit_status(0);
}

TEST(both_options_waive_a_type_whose_layout_differs) {
  const char *path = write_temporary_file("layout.h", "#ifdef __clang__\nstruct s { float x; };\n#else\n"
                                                      "struct s { double x; };\n#endif\nvoid f(struct s *);\n");
  const char *run = get_temporary_path("layout");
  CHECK(path, "--out", run);
  assert_exit_status(1);
  assert_waiver_counts(CHECK(path, "--known", run, "--json"), 1, 0);
  assert_exit_status(0);
  assert_waiver_counts(CHECK(path, "--skip", "struct s", "--json"), 0, 1);
  assert_exit_status(0);
}

TEST(skipping_every_function_is_incomplete) {
  assert_contains(CHECK(header, "--skip", "*")->err, "no signature was checked");
  assert_exit_status(3);
}

TEST(run_rejects_skip) {
  assert_contains(ABIFUZZ("run", "--skip", "f")->err, "'run' does not accept --skip");
  assert_exit_status(2);
}

/* ---- Reports and stored runs ---- */

TEST(every_format_counts_waivers) {
  const char *run = get_temporary_path("waived");
  CHECK(header, "--known", stored_run, "--skip", "count", "--skip", "absent", "--out", run);
  assert_exit_status(0);
  static const char *const formats[] = {"text", "md", "html", "junit"};
  const struct command_result *result = nullptr;
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    result = ABIFUZZ("report", run, "--format", formats[i]);
    assert_contains(result->out, "0 findings; waived 1 finding and 1 function");
    assert_contains(result->out, "draw: divergence on x86");
    assert_contains(result->out, "class 1-d64a942806, waived");
    assert_contains(result->out, "Functions waived by --skip: count\n");
    assert_contains(result->out, "matches no function");
  }
  assert_contains(result->out, "failures=\"0\" errors=\"0\"");
  assert_waiver_counts(ABIFUZZ("report", run, "--json"), 1, 1);
}

TEST(merge_counts_each_waiver_once_and_requires_equal_patterns) {
  const char *first = get_temporary_path("shard-0");
  const char *second = get_temporary_path("shard-1");
  const char *merged = get_temporary_path("merged");
  CHECK(header, "--known", stored_run, "--skip", "count", "--shard", "0/2", "--out", first);
  CHECK(header, "--known", stored_run, "--skip", "count", "--shard", "1/2", "--out", second);
  assert_waiver_counts(ABIFUZZ("merge", first, second, "--out", merged, "--json"), 1, 1);
  assert_exit_status(0);
  CHECK(header, "--known", stored_run, "--skip", "size", "--shard", "1/2", "--out", second);
  assert_contains(ABIFUZZ("merge", first, second, "--out", merged)->err, "has other settings");
  assert_exit_status(3);
}

TEST(merge_does_not_waive_a_finding_that_one_run_does_not_waive) {
  const char *run = get_temporary_path("partly");
  CHECK(header, "--known", stored_run, "--out", run);
  ABIFUZZ("merge", run, stored_run, "--out", get_temporary_path("waived-first"));
  assert_exit_status(1);
  ABIFUZZ("merge", stored_run, run, "--out", get_temporary_path("waived-last"));
  assert_exit_status(1);
}

TEST(a_waived_new_class_fails_neither_check_nor_diff) {
  const char *old_run = get_temporary_path("old");
  const char *new_run = get_temporary_path("new");
#define CHECK_ENUM(compiler, ...)                                                                                      \
  ABIFUZZ("check", COMMON_OPTIONS, "--isa", "sse2", "--cc", "gcc-12", "--cc", compiler, "-e",                          \
          "enum e { A }; void f(enum e);", __VA_ARGS__)
  const char *unwaived_run = get_temporary_path("unwaived");
  CHECK_ENUM("clang-22", "--out", old_run);
  CHECK_ENUM("clang-22 -fshort-enums", "--out", unwaived_run, "--json");
  assert_true(json_is_false(json_object_get(get_finding(0), "known")));
  CHECK_ENUM("clang-22 -fshort-enums", "--out", new_run, "--known", unwaived_run);
  assert_exit_status(0);
  ABIFUZZ("diff", old_run, unwaived_run);
  assert_exit_status(1);
  assert_contains(ABIFUZZ("diff", old_run, new_run, "--fail-on-new")->out, ", waived\n");
  assert_exit_status(0);
}

TEST(the_text_report_prints_a_finding_once_for_all_isa_levels) {
  skip_unless_reference_compilers_available("avx");
  const char *run = get_temporary_path("levels");
  const struct command_result *result = CHECK(header, "--isa", "avx", "--out", run);
  assert_int_equal(count_substrings(result->out, "divergence on"), 1);
  assert_contains(result->out, "api.h:2: draw: divergence on x86_64-sysv sse2 and avx, known class 1-d64a942806 "
                               "(2 findings; shown for sse2)\n");
  ABIFUZZ("report", run, "--json");
  assert_int_equal(get_finding_count(), 2);
}

TEST(the_text_report_does_not_group_different_functions) {
  const struct command_result *result = CHECK("-e", VECTOR_TYPEDEF "void draw(v1f); void fill(v1f, int);");
  assert_int_equal(count_substrings(result->out, "divergence on x86_64-sysv sse2, known class 1-d64a942806\n"), 2);
}

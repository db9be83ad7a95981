/* Tests the processing of a failure: its explanation, minimal signature, class and directory. */
#include "tools/tests/command.h"

#define VECTOR(name, lane, bytes) "typedef " #lane " " #name " __attribute__((vector_size(" #bytes ")));"

TEST(explain_marks_the_values_that_differ) {
  skip_unless_reference_compilers_available("neon");
  const struct command_result *result =
      ABIFUZZ("explain", "corpus/cases/only-unnamed-bits.h", REFERENCE_COMPILERS, "--opt", "O0", "--ffi", "none");
  assert_exit_status(1);
  assert_contains(result->out, "| gcc-12 -O0       | clang-22 -O0\n");
  assert_contains(result->out, "| bytes 0..7 in x1 | bytes 0..7 in x0\n");
  assert_contains(result->out, "* argument 2 (long)");

  result = ABIFUZZ("explain", "-e", "double f(int);", TARGET_OPTIONS("neon"), "--json");
  assert_exit_status(0);
  const json_t *table = require_json_element(result->json, "placements", 0);
  const json_t *return_value = json_array_get(json_object_get(table, "values"), 0);
  assert_true(json_is_false(json_object_get(return_value, "differs")));
  assert_int_equal(json_array_size(json_object_get(table, "parties")), 6);
  for (size_t i = 0; i < 6; i++)
    assert_string_equal(json_string_value(json_array_get(json_object_get(return_value, "places"), i)),
                        "bytes 0..7 in v0");
}

TEST(explain_locates_a_sign_bit_that_is_alone_in_its_byte) {
  skip_unless_available("clang-22", "sse2");
  const struct command_result *result = ABIFUZZ("explain", "-e", "_BitInt(9) f(_BitInt(65));", TARGET_OPTIONS("sse2"));
  assert_exit_status(0);
  assert_contains(result->out, "bytes 0..7 in rdi, byte 8 in rsi");
}

TEST(shrink_minimizes_a_signature_of_a_known_class) {
  skip_unless_reference_compilers_available("sse2");
  ABIFUZZ("shrink", "-e", VECTOR(v, float, 4) "struct s { v x[1]; }; char f(short, struct s, double);",
          TARGET_OPTIONS("avx"), "--json");
  assert_exit_status(1);
  assert_string_equal(require_json_string(assert_finding("divergence"), "signature"),
                      "typedef float v1f __attribute__((vector_size(4))); void f(v1f);");
  assert_string_equal(require_json_string(assert_finding("divergence"), "isa"), "sse2");
}

static char *get_class_id_after_shrinking(const char *target, const char *isa, const char *text) {
  ABIFUZZ("shrink", "-e", text, "--target", target, "--isa", isa, "--opt", "O0", "--ffi", "none", "--blind", "--json");
  assert_exit_status(1);
  return g_strdup(require_json_string(get_finding(0), "class"));
}

/* The two signatures in each element of `rows` fail for the same cause, and each element has a different cause. */
TEST(each_cause_has_exactly_one_class) {
  static const char *const rows[][4] = {
      {"x86_64-sysv", "sse2", "struct s { long a; long b[]; }; void f(struct s);",
       "struct s { float a, b; char c[]; }; void f(int, struct s, double);"},
      {"x86_64-sysv", "sse2", "struct s { float a; int b[0]; }; void f(struct s);",
       "struct s { double d; float a; char b[0]; }; long f(long, struct s);"},
      {"x86_64-sysv", "sse2", "union u { double d; int : 0; }; void f(union u);",
       "struct s { union { float f[2]; long : 0; } u; }; void f(double, struct s);"},
      {"aarch64-aapcs64", "neon", VECTOR(v, float, 4) "void f(v);", VECTOR(v, _Float16, 4) "int f(char, v, long);"},
      {"aarch64-aapcs64", "neon", VECTOR(v, long double, 16) "void f(v);", VECTOR(v, _Float128, 16) "void f(long, v);"},
      {"aarch64-aapcs64", "neon", "struct s { int : 8; }; void f(struct s, long);",
       "struct s { char : 3; short : 9; }; void f(double, struct s, char, void *);"},
      {"x86_64-win64", "sse2", "void f(int, ..., long double);",
       "struct s { long a, b; }; double f(long, ..., struct s, int);"},
      {"x86_64-sysv", "sse2", "struct s { float f; int : 8; }; void f(struct s);",
       "union u { double d; char : 3; }; void f(int, union u);"},
  };
  g_autoptr(GPtrArray) classes = create_string_list();
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    skip_unless_reference_compilers_available(rows[i][1]);
    g_autofree char *first = get_class_id_after_shrinking(rows[i][0], rows[i][1], rows[i][2]);
    g_autofree char *second = get_class_id_after_shrinking(rows[i][0], rows[i][1], rows[i][3]);
    require(strcmp(first, second) == 0,
            "the signatures of rows[%zu] have the classes %s and %s; expected the same class", i, first, second);
    require(!has_string(classes, first),
            "rows[%zu] has the same class, %s, as an earlier row; expected a distinct class", i, first);
    append_string(classes, first);
  }
}

TEST(the_findings_of_a_run_can_be_used_as_a_known_list) {
  skip_unless_reference_compilers_available("sse2");
  const char *directory = get_temporary_path("first");
#define BLIND_RUN "run", "--count", "150", "--seed", "5", TARGET_OPTIONS("sse2"), "--opt", "O0", "--blind", "--json"
  ABIFUZZ(BLIND_RUN, "--out", directory);
  assert_exit_status(1);
  size_t count = get_finding_count();
  write_temporary_file("first/corpus/seed.h", "void f(int);");
  ABIFUZZ(BLIND_RUN, "--known", directory);
  assert_exit_status(0);
  assert_int_equal(get_finding_count(), count);
}

TEST(a_known_class_that_passes_is_reported_as_fixed) {
  skip_unless_reference_compilers_available("sse2");
  skip_unless_available("clang-19", "sse2");
  const char *text = read_text_file("corpus/known/x86_64-sysv/int128-before-last-register.h");
  const char *version = strstr(text, "clang 19\n");
  require(version, "int128-before-last-register.h has no line that ends in 'clang 19'");
  g_autofree char *open_range_text = g_strdup_printf("%.*sclang 19-%s", (int)(version - text), text, version + 8);
  write_temporary_file("known/class.h", open_range_text);
  for (size_t is_fixed = 0; is_fixed < 2; is_fixed++) {
    const struct command_result *result =
        ABIFUZZ("run", "--count", "1", "--seed", "1", TARGET_OPTIONS("sse2"), "--cc", "gcc", "--cc",
                is_fixed ? "clang-22" : "clang-19", "--blind", "--known", get_temporary_path("known"), "--json");
    assert_int_equal(json_array_size(json_object_get(result->json, "fixed")), is_fixed);
  }
}

TEST(a_finding_directory_has_a_bug_report_and_a_gdb_command) {
  skip_unless_reference_compilers_available("neon");
  ABIFUZZ("check", "corpus/cases/return-v4c.h", REFERENCE_COMPILERS, "--out", get_temporary_path("it's $(exit 9)"),
          "--json");
  g_autofree char *directory = g_strdup(require_json_string(assert_finding("divergence"), "folder"));
  g_autofree char *path = g_strdup_printf("%s/report.md", directory);
  const char *report = read_text_file(path);
  assert_contains(report, "    gcc-12 -O0, version 12.");
  assert_contains(report, "* the result");
  assert_contains(report, "### callee.c");
  assert_reproducer_fails(directory);
  const struct command_result *result =
      ABIFUZZ("repro", directory, "--gdb", "--out", get_temporary_path("it's $(exit 9)"));
  assert_exit_status(1);
  assert_contains(result->out, "it'\\''s $(exit 9)/findings/");
  assert_contains(result->out, "-ex 'target remote build/gdb.socket'");
}

TEST(the_generated_classes_page_is_up_to_date) {
  const char *page = read_text_file("docs/classes.md");
  require(strcmp(ABIFUZZ("classes", "--known", "corpus/subjects")->out, page) == 0,
          "docs/classes.md is out of date; run: tools/abifuzz classes --known corpus/subjects > docs/classes.md");
  assert_exit_status(0);
}

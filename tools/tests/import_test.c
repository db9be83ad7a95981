/* Tests the import of C headers that need the preprocessor. */
#include "tools/tests/command.h"

static const char header[] =
    "#include <stdint.h>\n#include <stdlib.h>\n"
    "#pragma pack(push, 2)\ntypedef struct { char c; int64_t l; } wire;\n#pragma pack(pop)\n"
    "typedef float row[4] __attribute__((aligned(16)));\n"
    "typedef union { row raw; struct { float x, y; }; } quad;\n"
    "struct odd { char c; int i __attribute__((aligned(16))); unsigned b : 3, : 0; char tail[]; };\n"
    "enum __attribute__((packed)) small { LOW = -1, HIGH = 100 };\n"
    "typedef union { int *i; long *l; } __attribute__((transparent_union)) either;\n"
    "struct opaque;\n"
    "static inline quad turn(const quad q, row r, void (*f)(void)) { return q; }\n"
    "wire send(wire, enum small, either, ...);\n"
    "void odd(struct odd);\n"
    "#ifdef EXTRA\nvoid hidden(struct opaque);\nvoid atom(_Atomic int);\nint old();\n#endif\n";

TEST(import_converts_a_header_to_a_case_file_and_preserves_names_and_layouts) {
  const struct command_result *result =
      ABIFUZZ("import", write_temporary_file("real.h", header), TARGET_OPTIONS("sse2"), "--", "-DEXTRA");
  assert_exit_status(0);
  static const char *const expected_lines[] = {"// 4 functions; ",
                                               "long l __attribute__((packed)) __attribute__((aligned(2)));",
                                               "typedef float row[4] __attribute__((aligned(16)));",
                                               "int i __attribute__((aligned(16)));",
                                               "union quad turn(union quad, void *, void *);",
                                               "struct wire send(struct wire, enum small, void *, ...);"};
  for (size_t i = 0; i < G_N_ELEMENTS(expected_lines); i++)
    assert_contains(result->out, expected_lines[i]);
  assert_contains(result->err, "skipped hidden: a parameter or the result has the incomplete type 'struct opaque'");
  assert_contains(result->err, "skipped atom: ");
  assert_contains(result->out, "int old(void);");
  assert_contains(result->out, "void callback_turn_f(void);");
  result = ABIFUZZ("check", write_temporary_file("imported.h", result->out), "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 5);
  result = ABIFUZZ("import", get_temporary_path("real.h"), "--", "-DEXTRA", "-std=gnu17");
  assert_contains(result->err, "skipped old: the function is declared without a prototype");
}

TEST(check_imports_a_header_and_a_skipped_function_causes_exit_status_3) {
  const char *path = write_temporary_file("real.h", header);
  assert_int_equal(require_json_size(ABIFUZZ("check", path, TARGET_OPTIONS("neon"), "--json")->json, "signatures"), 4);
  assert_exit_status(0);
  assert_contains(ABIFUZZ("check", path, TARGET_OPTIONS("neon"), "--", "-DEXTRA", "-std=gnu17")->out,
                  "old: the function is declared without a prototype");
  assert_exit_status(3);
}

TEST(each_isa_level_has_its_own_predefined_macros) {
  skip_unless_reference_compilers_available("avx");
  const char *path =
      write_temporary_file("levels.h", "typedef float v __attribute__((vector_size(4)));\nint plain(int);\n"
                                       "#ifdef __AVX__\nvoid narrow(v);\n#endif\n");
  ABIFUZZ("check", path, TARGET_OPTIONS("sse2"), "--isa", "avx", "--json");
  assert_int_equal(get_finding_count(), 1);
  assert_string_equal(require_json_string(assert_finding("divergence"), "isa"), "avx");
  assert_string_equal(require_json_string(assert_finding("divergence"), "origin"), format_string("%s:4: narrow", path));
}

TEST(a_target_without_system_headers_uses_the_compilers_headers) {
  const char *path = write_temporary_file("own.h", "#include <stdint.h>\n#define WORD int64_t\nvoid f(WORD);\n");
  assert_contains(ABIFUZZ("import", path, "--target", "x86_64-vectorcall")->out, "void f(long long);");
}

TEST(checking_the_libc_headers_reports_no_findings) {
  const struct command_result *result = ABIFUZZ("check", "/usr/include/stdlib.h", "/usr/include/complex.h",
                                                TARGET_OPTIONS("sse2"), "--opt", "O0", "--json");
  assert_exit_status(0);
  assert_true(require_json_size(result->json, "signatures") > 50);
}

TEST(a_header_that_clang_rejects_is_invalid_input) {
  const char *path = write_temporary_file("broken.h", "#include \"absent.h\"\nvoid f(int);\n");
  for (size_t i = 0; i < 2; i++) {
    assert_contains(ABIFUZZ(i ? "check" : "import", path)->err,
                    "broken.h:1:10: fatal error: 'absent.h' file not found");
    assert_exit_status(2);
  }
}

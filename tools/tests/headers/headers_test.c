/* Tests `check` on headers: each compiler's own reading, callback types, default targets and directories. */
#include "tools/tests/command.h"

/* One optimization level and no FFI party, because these tests concern the input. */
#define FAST_OPTIONS TARGET_OPTIONS("sse2"), "--opt", "O0", "--ffi", "none"
#define CHECK_HEADER(text, ...)                                                                                        \
  ABIFUZZ("check", write_temporary_file("api.h", text), FAST_OPTIONS __VA_OPT__(, ) __VA_ARGS__)
#define IF_CLANG(clang_text, gcc_text) "#ifdef __clang__\n" clang_text "\n#else\n" gcc_text "\n#endif\n"

static void skip_unless_default_compilers_available() {
  skip_unless_available("gcc-16", "sse2");
  skip_unless_available("clang-22", "sse2");
}

static void assert_output_contains(const struct command_result *result, const char *const *expected_texts) {
  for (; *expected_texts; expected_texts++)
    assert_contains(result->out, *expected_texts);
}
#define ASSERT_OUTPUT_CONTAINS(result, ...) assert_output_contains(result, (const char *const[]){__VA_ARGS__, nullptr})

/* `row` is a line of corpus/headers/expected.tsv: the file, the options, the exit status and the kind of finding. */
static void header_has_the_expected_status(const void *row) {
  skip_unless_default_compilers_available();
  g_auto(GStrv) columns = g_strsplit(row, "\t", -1);
  run_script(format_string("\"$abifuzz\" check corpus/headers/%s --target x86_64-sysv --isa sse2 --opt O0 --json %s",
                           columns[0], columns[1]));
  assert_exit_status((int)strtol(columns[2], nullptr, 10));
  if (*columns[3])
    assert_finding(columns[3]);
}

SET_UP(register_case_file_tests) {
  g_autoptr(GPtrArray) rows = create_string_list();
  append_tokens(rows, read_text_file("corpus/headers/expected.tsv"), "\n");
  for (size_t i = 1; i < rows->len; i++) {
    const char *row = g_intern_string(get_string(rows, i));
    /* `check` does not make calls with these attributes; see the test of unchecked constructs. */
    if (!g_str_has_prefix(row, "target-attribute.h\t") && !g_str_has_prefix(row, "transparent-union.h\t"))
      register_test(format_string("header_has_the_expected_status/%.*s", (int)strcspn(row, "\t"), row),
                    header_has_the_expected_status, row);
  }
}

TEST(a_missing_include_on_the_host_gives_status_2_without_a_target_option) {
  assert_contains(ABIFUZZ("check", "corpus/headers/missing-include-on-host.h")->err, "-- -I DIRECTORY");
  assert_exit_status(2);
}

TEST(an_invalid_function_body_gives_status_2) {
  assert_contains(CHECK_HEADER("#define N 1\nstatic inline int f(void) { return absent; }\n")->err, "absent");
  assert_exit_status(2);
}

TEST(a_mistyped_key_is_an_error_and_not_prose) {
  static const char *const cases[][2] = {{"/* Target: x86-64-sysv */\n", "'x86-64-sysv' is not a target"},
                                         {"// target: x86_64 sysv\n", "'x86_64 sysv' is not a target"},
                                         {"// isa: avx\n/* Target: my board */\n", "'my board' is not a target"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    assert_contains(CHECK_HEADER(format_string("%sint f(int);\n", cases[i][0]))->err, cases[i][1]);
    assert_exit_status(2);
  }
}

/* Neither text is valid C: one lacks <stdint.h>, and the other has variadic argument types. */
TEST(an_include_guard_does_not_change_the_result_of_a_case_file) {
  static const char *const texts[] = {"#ifndef H /* guard */\n#define H\nint32_t *f(int32_t);\n#endif // H\n",
                                      "#if !defined(H)\n#define H 1\nint f(int, ..., double);\n#endif\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_contains(CHECK_HEADER(texts[i])->out, "\n1 signature in ");
    assert_exit_status(0);
  }
}

TEST(a_pipe_is_read_as_a_case_file) {
  assert_contains(
      run_script("echo 'int f(int *);' | \"$abifuzz\" check /dev/stdin --isa sse2 --target x86_64-sysv --opt O0")->out,
      "\n1 signature in ");
  assert_exit_status(0);
}

TEST(a_flag_selects_an_older_standard) {
  static const char text[] = "#define OLD\ntypedef int bool;\nbool f(bool);\n";
  assert_contains(CHECK_HEADER(text)->err, "-std=gnu17");
  assert_exit_status(2);
  CHECK_HEADER(text, "--", "-std=gnu17");
  assert_exit_status(0);
}

TEST(unusual_but_portable_declarations_pass) {
  skip_unless_default_compilers_available();
  ABIFUZZ("check", "corpus/headers/portable-declarations.h", FAST_OPTIONS);
  assert_exit_status(0);
}

/* In glibc, the _Float32 family consists of keywords for GCC, and of typedefs and macros for Clang. */
TEST(the_float32_family_passes_and_functions_of_one_compiler_are_listed) {
  skip_unless_default_compilers_available();
  const struct command_result *result =
      CHECK_HEADER("#define _GNU_SOURCE\n#include <complex.h>\n"
                   "_Float64x f(_Float32, _Float64, _Float32x *);\n"
                   "__CFLOAT32 g(__CFLOAT64X, const char *name);\n" IF_CLANG(
                       "typedef float v __attribute__((vector_size(32))); v a(void);", "void b(int);\nvoid c(int);"));
  assert_exit_status(0);
  ASSERT_OUTPUT_CONTAINS(result, "api.h:6: a: not declared for gcc-16", "api.h:8: b, c: declared only for gcc-16");
}

TEST(each_layout_difference_is_a_finding_with_its_name_and_line) {
  skip_unless_default_compilers_available();
  const struct command_result *result =
      CHECK_HEADER("struct outer { struct middle *next; };\nvoid f(struct outer *);\n" IF_CLANG(
          "#define REAL float\nstruct order { int a, b; };\nstruct bits { int a : 3, b : 4; };\n"
          "struct middle { struct { float x; } *inner; };\ntypedef signed char byte;\nextern int counter;",
          "#define REAL double\nstruct order { int b, a; };\nstruct bits { int a : 3, b : 5; };\n"
          "struct middle { struct { int x; } *inner; };\ntypedef unsigned char byte;\nextern long counter;") "void "
                                                                                                             "scale("
                                                                                                             "int, "
                                                                                                             "REAL "
                                                                                                             "factor);"
                                                                                                             "\n");
  assert_exit_status(1);
  ASSERT_OUTPUT_CONTAINS(result, "api.h:5: struct order: layout on x86_64-sysv",
                         "the offset of struct order, field .a: 4 for gcc-16, 0 for clang-22",
                         "the width of struct bits, field .b: 5 for gcc-16, 4 for clang-22",
                         "struct middle.inner, field .x: integer or pointer for gcc-16, floating for clang-22",
                         "the representation of byte: unsigned for gcc-16, signed for clang-22",
                         "the size of counter: 8 for gcc-16, 4 for clang-22", "api.h:18: scale: layout",
                         "the size of argument 2: 8 for gcc-16, 4 for clang-22", ": 6 findings");
}

TEST(the_flags_of_one_compiler_change_a_pointee) {
  skip_unless_default_compilers_available();
  const struct command_result *result = CHECK_HEADER("#include <stddef.h>\nvoid f(const wchar_t *);\n", "--cc",
                                                     "gcc-16 -fshort-wchar", "--cc", "clang-22");
  assert_exit_status(1);
  assert_contains(result->out, "the size of wchar_t: 2 for gcc-16 -fshort-wchar, 4 for clang-22");
}

TEST(unchecked_constructs_are_named_and_give_status_3) {
  skip_unless_default_compilers_available();
  const struct command_result *result = CHECK_HEADER(
      "__attribute__((target(\"avx2\"))) void a(int);\n"
      "typedef union __attribute__((transparent_union)) { struct { float x, y; } p; long q; } u;\n"
      "[[gnu::no_caller_saved_registers]] void b(int);\n"
      "struct s { int x __attribute__((future_attribute(1))); };\n"
      "#pragma GCC push_options\n#pragma GCC target(\"avx\")\nvoid c(int);\n#pragma GCC pop_options\n"
      "void unaffected(long);\n" IF_CLANG(
          "void d(float *);\nvoid e(int);\nstruct t { char c; int i; };\n"
          "#pragma clang attribute push(__attribute__((target(\"avx\"))), apply_to = function)\nvoid g(int);\n"
          "#pragma clang attribute pop",
          "void d(double *);\n__attribute__((ms_abi)) void e(int);\nstruct t { char c, extra; int i; };\nvoid "
          "g(int);"));
  assert_exit_status(3);
  ASSERT_OUTPUT_CONTAINS(
      result, "api.h:1: a: attribute 'target' may affect the ABI", "api.h:2: u: attribute 'transparent_union'",
      "api.h:3: b: attribute 'no_caller_saved_registers'", "api.h:4: struct s: attribute 'future_attribute'",
      "api.h:7: c: '#pragma GCC target'", "api.h:11: d: gcc-16 and libclang declare it with incompatible types",
      "api.h:12: e: gcc-16 and libclang declare it with incompatible types",
      "api.h:13: struct t: it has 3 members for gcc-16 and 2 for clang-22", "api.h:15: g: '#pragma clang attribute'");
  assert_null(strstr(result->out, "unaffected"));
}

TEST(a_streaming_function_gives_status_3) {
  skip_unless_available("clang-22", "neon");
  const char *path = write_temporary_file("sme.h", "void f(int) __arm_streaming;\n");
  assert_contains(ABIFUZZ("check", path, TARGET_OPTIONS("neon"), "--cc", "clang-22", "--opt", "O0")->out,
                  "sme.h:1: f: keyword '__arm_streaming' may affect the ABI");
  assert_exit_status(3);
}

/* GCC and Clang differ on both signatures on x86-64, so neither may be imported with `void *`. */
TEST(nullptr_t_in_or_before_a_struct_gives_status_3) {
  skip_unless_default_compilers_available();
  const struct command_result *result =
      CHECK_HEADER("#include <stddef.h>\nstruct s { nullptr_t p; double d; };\nvoid f(struct s);\n"
                   "struct pair { long a, b; };\nvoid g(nullptr_t, long, long, long, long, struct pair);\n");
  assert_exit_status(3);
  ASSERT_OUTPUT_CONTAINS(result, "api.h:3: f: a member of type nullptr_t", "api.h:5: g: a nullptr_t parameter");
}

TEST(compilers_that_agree_with_each_other_but_not_with_libclang_give_status_3) {
  skip_unless_default_compilers_available();
  const struct command_result *result =
      CHECK_HEADER(IF_CLANG("typedef float real;", "typedef double real; void g(int);") "real f(real);\n", "--cc",
                   "gcc-16", "--cc", "gcc-16 -g");
  assert_exit_status(3);
  ASSERT_OUTPUT_CONTAINS(result, "real: gcc-16 and libclang lay it out differently",
                         "g: several compilers see it, but libclang does not");
}

TEST(a_callback_in_a_member_of_a_pointee_is_called) {
  skip_unless_default_compilers_available();
  const struct command_result *result = CHECK_HEADER("typedef float v8f __attribute__((vector_size(32)));\n"
                                                     "struct ops {\n  v8f (*get)(void);\n};\nvoid f(struct ops *);\n");
  assert_exit_status(1);
  ASSERT_OUTPUT_CONTAINS(result, "api.h:3: struct ops.get: divergence", "the result (v8f)");
}

TEST(the_default_targets_are_linux_and_the_declared_conventions) {
  skip_unless_default_compilers_available();
  const char *path =
      write_temporary_file("targets.h", "long double f(long double *);\n"
                                        "#ifdef WINDOWS\n__attribute__((ms_abi)) int g(double);\n#endif\n");
  const struct command_result *result = ABIFUZZ("check", path, "--isa", "sse2", "--opt", "O0", "--json");
  assert_exit_status(0);
  assert_int_equal(json_array_size(json_object_get(result->json, "targets")), 1);
  result = ABIFUZZ("check", path, "--isa", "sse2", "--opt", "O0", "--json", "--", "-DWINDOWS");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 2);
  assert_string_equal(require_json_string(require_json_element(result->json, "targets", 1), "name"), "x86_64-win64");
}

TEST(a_directory_may_have_empty_headers_and_headers_that_need_another) {
  skip_unless_default_compilers_available();
  write_temporary_file("tree/version.h", "#define VERSION 1\n");
  write_temporary_file("tree/types.h", "#pragma once\n" IF_CLANG("typedef float real;", "typedef double real;"));
  write_temporary_file("tree/detail/part.h", "real part(real);\n");
  write_temporary_file("tree/all.h", "#include \"types.h\"\n#include \"detail/part.h\"\n");
  const struct command_result *result = ABIFUZZ("check", get_temporary_path("tree"), FAST_OPTIONS);
  ASSERT_OUTPUT_CONTAINS(result, "4 headers: 1 cannot be included alone, and 1 declare nothing",
                         "version.h: declares no function", "types.h:3: real: layout", ": 1 finding\n");
  write_temporary_file("tree/types.h", "#pragma once\ntypedef float real;\n");
  ABIFUZZ("check", get_temporary_path("tree"), FAST_OPTIONS);
  assert_exit_status(0);
  write_temporary_file("tree/orphan.h", "widget orphan(void);\n");
  assert_contains(ABIFUZZ("check", get_temporary_path("tree"), FAST_OPTIONS)->out,
                  "orphan.h: cannot be included alone, and no other header includes it");
  assert_exit_status(3);
}

TEST(the_layout_check_of_a_case_file_reads_c23_and_older_text) {
  skip_unless_default_compilers_available();
  static const char *const texts[] = {"constexpr int n = 3; struct s { alignas(8) bool b[n]; _Float32 x; }; static "
                                      "inline int g(struct s a) { return 1; }",
                                      "typedef int bool; struct s { bool b; }; void f(struct s);"};
  for (size_t i = 0; i < 2 * G_N_ELEMENTS(texts); i++) {
    ABIFUZZ("check", "-e", texts[i / 2], FAST_OPTIONS, "--cc", i % 2 ? "clang-22" : "gcc-16");
    assert_exit_status(0);
  }
}

TEST(a_campaign_does_not_report_a_known_header_layout_class_as_fixed) {
  skip_unless_default_compilers_available();
  const char *run_directory = get_temporary_path("run");
  CHECK_HEADER(IF_CLANG("struct s { int a; };", "struct s { long a; };") "void f(struct s *);\n", "--out",
               run_directory);
  assert_exit_status(1);
  const struct command_result *result =
      ABIFUZZ("run", FAST_OPTIONS, "--count", "1", "--seed", "1", "--known", run_directory, "--json");
  assert_exit_status(0);
  assert_int_equal(json_array_size(json_object_get(result->json, "fixed")), 0);
}

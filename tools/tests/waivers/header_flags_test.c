/* Tests --pkg-config and --compile-commands. */
#include <unistd.h>

#include "tools/tests/command.h"

#define IMPORT(...) ABIFUZZ("import", TARGET_OPTIONS("sse2"), __VA_ARGS__)
#define CHECK(...) ABIFUZZ("check", TARGET_OPTIONS("sse2"), "--opt", "O0", "--ffi", "none", __VA_ARGS__)

/* `header` compiles only with the include directory "project/include dir" and a definition of NAME. */
static const char *header, *project;

SET_UP(create_project) {
  project = realpath(create_temporary_directory("project"), nullptr);
  create_temporary_directory("project/build");
  write_temporary_file("project/include dir/types.h", "typedef double real;\n");
  header = write_temporary_file("project/lib/api.h", "#include <types.h>\nreal NAME(real);\n");
  write_temporary_file(
      "pc/types.pc",
      format_string("Name: types\nDescription: d\nVersion: 1\nCflags: -I'%s/include dir' -msse2\n", project));
  write_temporary_file("pc/name.pc", "Name: name\nDescription: d\nVersion: 1\nCflags: -DNAME=from_package\n");
  setenv("PKG_CONFIG_PATH", get_temporary_path("pc"), true);
}

/* Writes project/build/compile_commands.json, and returns its path. A backtick in `json` stands for a double quote. */
static const char *write_database(const char *json) {
  g_autofree char *text = g_strdelimit(g_strdup(json), "`", '"');
  return write_temporary_file("project/build/compile_commands.json", text);
}

/* Writes a database whose only entry has the shell words `flags`, after the include directory. */
static const char *write_command(const char *flags) {
  return write_database(
      format_string("[{`directory`: `.`, `file`: `../lib/api.c`, `command`: `cc '-I../include dir' %s`}]", flags));
}

static void assert_imported_function(const struct command_result *result, const char *name) {
  assert_exit_status(0);
  assert_contains(result->out, format_string(" %s(", name));
}

/* ---- --pkg-config ---- */

TEST(pkg_config_supplies_the_flags_of_each_package) {
  const struct command_result *result = IMPORT(header, "--pkg-config", "types", "--pkg-config", "name");
  assert_imported_function(result, "from_package");
  assert_contains(result->err, "use --isa or --cc for them: -msse2\n");
  CHECK(header, "--pkg-config", "types", "--pkg-config", "name");
  assert_exit_status(0);
}

TEST(an_unknown_package_is_an_input_error) {
  assert_contains(IMPORT(header, "--pkg-config", "absent-package")->err, "--pkg-config absent-package: ");
  assert_exit_status(2);
  IMPORT(header, "--pkg-config", "--version");
  assert_exit_status(2);
}

TEST(a_missing_pkg_config_program_is_a_tool_failure) {
  setenv("PKG_CONFIG", get_temporary_path("absent-program"), true);
  assert_contains(IMPORT(header, "--pkg-config", "types")->err, "absent-program");
  assert_exit_status(3);
}

/* ---- --compile-commands ---- */

TEST(a_command_supplies_flags_with_paths_relative_to_its_directory) {
  const char *database = write_command("-D NAME=from_command -c ../lib/api.c");
  const struct command_result *result = IMPORT(header, "--compile-commands", database);
  assert_imported_function(result, "from_command");
  assert_contains(result->err, format_string("flags from the entry for %s/lib/api.c", project));
  result = CHECK(header, "--compile-commands", project, "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 1);
  assert_contains(result->err, "flags from the entry for");
}

TEST(a_database_may_have_arguments_a_bom_and_crlf) {
  write_database("\xef\xbb\xbf[\r\n{`directory`: `..`, `file`: `lib/api.c`,\r\n"
                 "`arguments`: [`cc`, `-isystem`, `include dir`, `-DNAME=from_arguments`]}\r\n]\r\n");
  assert_imported_function(IMPORT(header, "--compile-commands", get_temporary_path("project/build")), "from_arguments");
}

TEST(nested_response_files_are_expanded) {
  write_temporary_file("project/build/outer.rsp", "\xef\xbb\xbf@inner.rsp\r\n-Wall\r\n");
  write_temporary_file("project/build/inner.rsp", "\"-DNAME=from_response_file\"\r\n");
  assert_imported_function(IMPORT(header, "--compile-commands", write_command("@outer.rsp @api.o.modmap")),
                           "from_response_file");
}

TEST(explicit_flags_follow_those_of_the_database) {
  assert_imported_function(
      IMPORT(header, "--compile-commands", write_command("-DNAME=from_command"), "--", "-UNAME", "-DNAME=explicit"),
      "explicit");
}

TEST(only_preprocessor_and_language_flags_are_used) {
  write_temporary_file("project/build/config.h", "#define NAME from_include\n");
  const char *database = write_command(
      "-O2 -Werror -o -DOUTPUT -MD -MF deps.d -Wp,-MD,deps.d,-DFORWARDED -fplugin=plugin.so -Xclang -load -Xclang "
      "plugin.so -Xclang -include-pch -Xclang config.pch -Xclang -include -Xclang config.h -B. -wrapper tool "
      "-specs=file --config=file -fuse-ld=tool -std=gnu++17 --std=gnu17 -funsigned-char -fpack-struct=8 -mavx2 "
      "--define-macro=LONG -x c++ api.c");
  const struct command_result *result = IMPORT(header, "--compile-commands", database);
  assert_imported_function(result, "from_include");
  assert_contains(result->err, format_string(".json: -I%1$s/include dir -DFORWARDED -include %1$s/build/config.h "
                                             "-std=gnu17 -funsigned-char -fpack-struct=8 -DLONG\n",
                                             project));
  assert_contains(result->err, "for them: -mavx2\n");
}

TEST(a_precompiled_header_of_another_target_is_not_used) {
  skip_unless_available("clang-22", "sse2");
  const char *prefix = write_temporary_file("project/build/prefix.h", "#define NAME from_prefix\n");
  RUN_PROGRAM("clang-22", "--target=aarch64-linux-gnu", "-xc-header", prefix, "-o", format_string("%s.pch", prefix));
  assert_exit_status(0);
  assert_imported_function(IMPORT(header, "--compile-commands", write_command("-include prefix.h")), "from_prefix");
}

TEST(the_compiler_of_an_entry_is_not_run) {
  const char *compiler = write_temporary_file("bin/cc", "#!/bin/sh\ntouch \"$0.ran\"\n");
  const char *database = write_database(format_string(
      "[{`directory`: `..`, `file`: `lib/api.c`, `arguments`: [`%s`, `-Iinclude dir`, `-DNAME=f`]}]", compiler));
  CHECK(header, "--compile-commands", database);
  assert_exit_status(0);
  assert_int_equal(access(get_temporary_path("bin/cc.ran"), F_OK), -1);
}

/* The parameter is the sources of a database. The last is the one that must be selected for project/lib/api.h. */
static void the_closest_source_is_selected(const void *parameter) {
  g_autoptr(GPtrArray) sources = create_string_list();
  g_autoptr(GPtrArray) entries = create_string_list();
  append_tokens(sources, parameter, " ");
  for (size_t i = 0; i < sources->len; i++)
    append_formatted_string(entries, "{`directory`: `..`, `file`: `%s`, `command`: `cc '-Iinclude dir' -DNAME=f%zu`}",
                            get_string(sources, i), i);
  g_autofree char *json = join_strings(entries, ",");
  assert_imported_function(IMPORT(header, "--compile-commands", write_database(format_string("[%s]", json))),
                           format_string("f%u", sources->len - 1));
}
TEST_WITH(the_closest_source_is_selected, "exact_path", "lib/api.c lib/api.h")
TEST_WITH(the_closest_source_is_selected, "equal_stem", "lib/other.c src/api_test.c src/API.c")
TEST_WITH(the_closest_source_is_selected, "same_directory", "tests/main.c library/main.c lib/other.c")
TEST_WITH(the_closest_source_is_selected, "same_directory_name", "src/tools/main.c src/lib/other.c")
TEST_WITH(the_closest_source_is_selected, "c_source", "lib/api.cpp lib/api.c")

TEST(each_header_of_a_check_has_its_own_entry) {
  const char *database = write_database("[{`directory`: `..`, `file`: `a.c`, `command`: `cc -DA=int`},"
                                        " {`directory`: `..`, `file`: `b.c`, `command`: `cc -DB=double`}]");
  const struct command_result *result = CHECK(write_temporary_file("project/a.h", "#pragma once\nvoid f(A value);\n"),
                                              write_temporary_file("project/b.h", "#pragma once\nvoid g(B value);\n"),
                                              "--compile-commands", database, "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 2);
}

static void assert_database_error(const char *database, const char *message) {
  assert_contains(IMPORT(header, "--compile-commands", database)->err, message);
  assert_exit_status(2);
}

TEST(an_invalid_database_is_an_input_error) {
  static const struct {
    const char *json, *message;
  } cases[] = {
      {"", "compile_commands.json:1:0: invalid JSON"},
      {"[\n{`file` 1}]", "compile_commands.json:2:9: invalid JSON"},
      {"[]", "expected a JSON array with at least one entry"},
      {"{}", "expected a JSON array with at least one entry"},
      {"[1]", "the entry at index 0: expected an object"},
      {"[{`file`: `a.c`, `command`: `cc`}]", "'directory' is missing"},
      {"[{`directory`: `.`, `file`: 1, `command`: `cc`}]", "'file' is missing or is not a string"},
      {"[{`directory`: `.`, `file`: `a.c`}]", "expected a non-empty 'arguments' array or a 'command' string"},
      {"[{`directory`: `.`, `file`: `a.c`, `arguments`: [`cc`, 1]}]", "'arguments[1]' is not a string"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_database_error(write_database(cases[i].json), cases[i].message);
  assert_database_error(get_temporary_path("absent.json"), "absent.json: No such file");
  assert_database_error(get_temporary_path("pc"), "contains neither compile_commands.json nor");
}

TEST(an_invalid_command_is_an_input_error) {
  write_temporary_file("project/build/cycle.rsp", "@cycle.rsp");
  assert_database_error(write_command("'-DNAME"), "unterminated quotation");
  assert_database_error(write_command("-I"), "api.c: -I has no value");
  assert_database_error(write_command("@absent.rsp"), "response file @absent.rsp: cannot read");
  assert_database_error(write_command("@cycle.rsp"), "exceeds the limit of 64 response files");
  assert_database_error(write_command("-D@flags.rsp"), "the value of -D is '@flags.rsp'");
  CHECK(header, "--compile-commands", write_command("@absent.rsp"));
  assert_exit_status(2);
}

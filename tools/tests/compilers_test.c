/* Tests how the harness finds compilers, matches them with profiles, and reports those that reject every signature. */
#include "tools/tests/command.h"

#define V1F_TYPEDEF "typedef float v1f __attribute__((vector_size(4))); "
#define WIN64_OPTIONS "--target", "x86_64-win64", "--isa", "sse2"
#define CHECK_COMMAND "\"$abifuzz\" check --target x86_64-sysv --isa sse2 --opt O0 "

static const json_t *find_party(const struct command_result *result, const char *name) {
  const json_t *parties = json_object_get(require_json_element(result->json, "targets", 0), "parties");
  for (size_t i = 0; i < json_array_size(parties); i++)
    if (strcmp(require_json_string(json_array_get(parties, i), "name"), name) == 0)
      return json_array_get(parties, i);
  fail_test("no party is named '%s' in:\n%s%s", name, result->out, result->err);
}

TEST(each_compiler_version_is_the_oracle_for_its_own_profile) {
  skip_unless_available("gcc-12", "sse2");
  skip_unless_available("gcc-16", "sse2");
  const struct command_result *result =
      ABIFUZZ("check", "-e", "float f(_Float16);", WIN64_OPTIONS, "--cc", "gcc-16", "--cc", "gcc-12", "--json");
  assert_int_equal(get_finding_count(), 1);
  assert_false(has_party(assert_finding("divergence"), "vffi"));
  assert_int_equal(require_json_size(find_party(result, "vffi"), "refused_as_observed"), 1);
  assert_string_equal(require_json_string(find_party(result, "vffi-gcc"), "profile"), "GCC 16");
  assert_int_equal(require_json_size(find_party(result, "vffi-gcc"), "confirmed"), 1);
  assert_int_equal(require_json_size(find_party(result, "vffi-gcc-12"), "confirmed"), 1);
  assert_contains(result->out, "vffi-clang on x86_64-win64: the run has no Clang with a profile");
}

TEST(a_refusal_due_to_an_untested_compiler_version_is_counted_and_is_not_a_finding) {
  skip_unless_available("gcc-16", "sse2");
  const struct command_result *result =
      ABIFUZZ("check", "-e", "float f(_Float16);", WIN64_OPTIONS, "--cc", "gcc-16", "--cc", "clang-22", "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(find_party(result, "vffi"), "refused_for_other_versions"), 1);
  assert_int_equal(require_json_size(find_party(result, "vffi-gcc"), "confirmed"), 1);
  assert_int_equal(require_json_size(find_party(result, "vffi-clang"), "confirmed"), 1);
}

TEST(a_compiler_newer_than_all_profiles_uses_the_newest_profile) {
  skip_unless_available("gcc-12", "sse2");
  const char *compiler = write_temporary_file("future-cc", "#!/bin/sh\nexec gcc-12 -U__GNUC__ -D__GNUC__=59 \"$@\"\n");
  const struct command_result *result = ABIFUZZ("check", "-e", "float f(_Float16);", WIN64_OPTIONS, "--cc", compiler);
  assert_exit_status(1);
  assert_contains(result->out, "subject on x86_64-win64");
  assert_contains(result->out, "gcc-59 is newer than any profile, and is checked against that of GCC ");
}

TEST(a_compiler_without_a_profile_is_reported) {
  skip_unless_available("clang-19", "sse2");
  const struct command_result *result = ABIFUZZ("check", "-e", "void f(int);", TARGET_OPTIONS("sse2"), "--cc",
                                                "clang-19", "--cc", "gcc -fshort-enums", "--cc", "gcc -g");
  assert_exit_status(0);
  assert_contains(result->out, "clang-19 has no profile");
  assert_contains(result->out, "has no profile, since -fshort-enums may change the ABI");
  assert_null(strstr(result->out, "-g has no profile"));
}

TEST(a_wrapper_that_changes_the_abi_causes_no_vffi_finding) {
  skip_unless_available("gcc", "sse2");
  const char *compiler = write_temporary_file("wrapped-cc", "#!/bin/sh\nexec gcc -fpcc-struct-return \"$@\"\n");
  ABIFUZZ("check", "-e", "struct s { long a; } f(void);", TARGET_OPTIONS("sse2"), "--cc", "gcc", "--cc", compiler,
          "--json");
  assert_int_equal(get_finding_count(), 1);
  assert_false(has_party(assert_finding("divergence"), "vffi"));
}

TEST(a_compiler_that_rejects_standard_c_signatures_makes_the_run_and_its_diff_incomplete) {
  skip_unless_available("gcc-12", "sse2");
  static const char *const scripts[] = {
      "\"$abifuzz\" run --count 20 --target x86_64-sysv --isa sse2 --opt O0 --cc gcc --cc clang++-22 --ffi none",
      CHECK_COMMAND "--cc 'gcc-12 -mgeneral-regs-only' --cc clang-22 --ffi none -e 'double f(double);'",
      CHECK_COMMAND "--cc 'gcc-12 -mgeneral-regs-only' --cc clang-22 --ffi none -e 'double f(double); int g(int);' "
                    "--out \"$t/rejected\""};
  for (size_t i = 0; i < 3; i++) {
    assert_contains(run_script(scripts[i])->err,
                    i < 2 ? "built none of the signatures" : "rejected 1 signature of standard C types");
    assert_exit_status(3);
  }
  assert_contains(run_script("\"$abifuzz\" report \"$t/rejected\" --format junit")->out, "errors=\"1\"");
  run_script(CHECK_COMMAND "--cc gcc-12 --cc clang-22 --ffi none -e 'int g(int);' --out \"$t/clean\"");
  assert_exit_status(0);
  assert_contains(ABIFUZZ("diff", get_temporary_path("clean"), get_temporary_path("rejected"))->err,
                  "the new run is incomplete");
  assert_exit_status(3);
  assert_contains(ABIFUZZ("diff", get_temporary_path("rejected"), get_temporary_path("clean"))->err,
                  "the old run is incomplete");
  assert_exit_status(3);
}

TEST(a_cxx_compiler_causes_exit_status_3_in_a_run_with_vffi) {
  assert_contains(ABIFUZZ("run", "--count", "20", TARGET_OPTIONS("sse2"), "--cc", "gcc", "--cc", "clang++-22")->err,
                  "clang-22 -O");
  assert_exit_status(3);
}

TEST(a_requested_compiler_that_supports_no_signature_causes_exit_status_3) {
  skip_unless_available("gcc-12", "sse2");
  assert_contains(run_script(CHECK_COMMAND "--cc gcc-12 --cc clang-22 -e 'void f(_BitInt(33));'")->err,
                  "gcc-12 -O0 built none of the signatures: the compiler does not support _BitInt");
  assert_exit_status(3);
}

TEST(a_type_that_one_compiler_rejects_affects_only_its_signature) {
  skip_unless_available("gcc", "sse2");
  write_temporary_file("no-int128", "#!/bin/sh\nexec gcc -D__int128=unknown_type \"$@\"\n");
  const struct command_result *result = run_script(
      CHECK_COMMAND
      "--cc \"$t/no-int128\" --cc clang-22 --json -e 'struct s { __int128 q; }; void f(struct s); int g(int);'");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 2);
  assert_contains(result->out, "\"rejected\": 1");
}

TEST(the_harness_overrides_a_compilers_default_isa_level_and_sanitizers) {
  skip_unless_available("clang-22", "avx");
  const char *compiler =
      write_temporary_file("native-cc", "#!/bin/sh\nexec clang-22 -march=skylake-avx512 -fsanitize=undefined \"$@\"\n");
  const struct command_result *result = ABIFUZZ("check", "-e", "void f(__m256, __m512);", TARGET_OPTIONS("sse2"),
                                                "--isa", "avx", "--cc", "gcc", "--cc", compiler, "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 2);
}

TEST(repro_finds_a_compiler_by_family_and_version) {
  skip_unless_available("gcc-12", "sse2");
  write_temporary_file("renamed.h",
                       "// target: x86_64-sysv\n// isa: sse2\n// parties: gcc-58 -O0; clang-22 -O0\n" V1F_TYPEDEF
                       "void f(v1f);");
  assert_contains(ABIFUZZ("repro", get_temporary_path("renamed.h"))->err, "gcc-58 is not installed");
  write_temporary_file("bin/gcc", "#!/bin/sh\n[ \"$1\" != -dumpversion ] || exec echo 58.1.0\n"
                                  "exec gcc-12 -U__GNUC__ -D__GNUC__=58 \"$@\"\n");
  run_script("PATH=$t/bin:$PATH \"$abifuzz\" repro \"$t/renamed.h\" --json");
  assert_true(has_party(assert_finding("divergence"), "gcc-58"));
}

TEST(the_default_is_the_newest_gcc_for_each_target_and_doctor_lists_the_others) {
  skip_unless_available("gcc-12", "neon");
#define DOCTOR_COMMAND "XDG_DATA_HOME=$t/data \"$abifuzz\" doctor --target aarch64-aapcs64 --isa neon --opt O0"
  const struct command_result *result = run_script(DOCTOR_COMMAND);
  assert_exit_status(0);
  assert_contains(result->out, "gcc_impl_linux-aarch64");
  write_temporary_file("data/abifuzz/toolchains/aarch64/bin/aarch64-conda-linux-gnu-gcc",
                       "#!/bin/sh\n[ \"$1\" != -dumpversion ] || exec echo 57\n"
                       "exec aarch64-linux-gnu-gcc-12 -U__GNUC__ -D__GNUC__=57 \"$@\"\n");
  assert_contains(run_script(DOCTOR_COMMAND)->out, "aarch64-aapcs64   gcc-57");
}

TEST(the_public_headers_compile_with_older_compilers_and_as_cxx) {
  skip_unless_available("gcc-12", "sse2");
  skip_unless_available("clang-19", "sse2");
  run_script("for header in engine/include/*.h oracles/plugin/include/*.h ffi/include/ffi.h; do\n"
             "  for compiler in 'gcc-12 -xc -std=c11' 'clang-19 -xc -std=c11' 'gcc -xc' 'clang-22 -xc++'; do\n"
             "    echo \"#include \\\"$header\\\"\" | $compiler -Wall -Werror -fsyntax-only -Iengine/include -I. -\n"
             "  done\n"
             "done");
  assert_exit_status(0);
}

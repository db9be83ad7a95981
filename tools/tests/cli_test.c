/* Tests the documented behaviour of the command line. */
#include <unistd.h>

#include "tools/tests/command.h"
#include "vffi.h"

#define V1F_TYPEDEF "typedef float v1f __attribute__((vector_size(4))); "

static json_t *copy_json_without_timing(const struct command_result *result) {
  json_t *copy = json_deep_copy(result->json);
  json_object_del(copy, "seconds");
  json_object_del(copy, "timeline");
  return copy;
}

TEST(the_same_seed_and_count_give_the_same_results_on_any_number_of_jobs) {
  skip_unless_reference_compilers_available("sse2");
  json_t *first =
      copy_json_without_timing(ABIFUZZ("run", "--count", "120", "--seed", "7", TARGET_OPTIONS("sse2"), "--opt", "O0",
                                       REFERENCE_COMPILERS, "--blind", "--jobs", "1", "--json"));
  assert_exit_status(1); /* With --blind, every class is new. */
  json_t *second =
      copy_json_without_timing(ABIFUZZ("run", "--count", "120", "--seed", "7", TARGET_OPTIONS("sse2"), "--opt", "O0",
                                       REFERENCE_COMPILERS, "--blind", "--jobs", "3", "--json"));
  for (size_t i = 0; i < get_finding_count(); i++) { /* `received` may hold batch-dependent addresses. */
    json_t *pair[] = {json_array_get(json_object_get(first, "findings"), i),
                      json_array_get(json_object_get(second, "findings"), i)};
    for (size_t k = 0; k < 2; k++) {
      json_object_del(pair[k], "explanation");
      json_object_del(pair[k], "mismatch");
      json_object_del(pair[k], "views");
    }
  }
  assert_true(json_equal(first, second));
  json_decref(first);
  json_decref(second);
}

TEST(a_timed_campaign_terminates_cleanly) {
  const struct command_result *result = ABIFUZZ("run", "--time", "1s", "--seed", "1", "--cc", "gcc", "--opt", "O0");
  assert_exit_status(0);
  assert_contains(result->out, "seed 1: 0 new findings");
  assert_string_equal(result->err, ""); /* There is no progress line without a terminal. */
}

TEST(a_mismatch_names_the_parties_argument_field_bytes_and_locations) {
  skip_unless_reference_compilers_available("sse2");
  const char *path =
      write_temporary_file("named.h", V1F_TYPEDEF "\nstruct point { v1f x; };\nvoid draw(long, struct point p);");
  const struct command_result *result = ABIFUZZ("check", path, TARGET_OPTIONS("sse2"), REFERENCE_COMPILERS);
  assert_exit_status(1);
  assert_contains(result->out, "named.h:3: draw: divergence on x86_64-sysv sse2, known class");
  assert_contains(
      result->out,
      "gcc-12 -O0 calls clang-22 -O0: argument 2 (struct point), field .x[0]: expected 09 0a 0b 0c, received ");
  assert_contains(result->out, "gcc-12 -O0 reads argument 2 (struct point): bytes 0..3 at sp+0");
  assert_contains(result->out, "clang-22 -O0 reads argument 2 (struct point): bytes 0..3 in rsi");
}

TEST(a_known_class_does_not_mask_a_second_class) {
  skip_unless_available("clang-19", "sse2");
  skip_unless_reference_compilers_available("sse2");
  ABIFUZZ("check", "-e", V1F_TYPEDEF "void f(v1f, long, long, long, long, __int128, long);", TARGET_OPTIONS("sse2"),
          "--cc", "gcc-12", "--cc", "clang-19", "--json");
  assert_exit_status(1);
  assert_int_equal(get_finding_count(), 2);
  assert_contains(require_json_string(get_finding(0), "cause"), "one-float-lane");
  assert_contains(require_json_string(get_finding(1), "cause"), "int128");
}

TEST(a_class_is_known_only_for_the_recorded_versions) {
  skip_unless_available("clang-19", "sse2");
  g_autofree char *text = g_strdup(read_text_file("corpus/known/x86_64-sysv/int128-before-last-register.h"));
  char *version = strstr(text, "clang 19\n");
  require(version, "int128-before-last-register.h has no line that ends in 'clang 19'");
  version[7] = '8';

  write_temporary_file("older/corpus/known/class.h", text);
  create_temporary_link("older/oracles", "oracles");
  g_autofree char *data_variable = g_strdup_printf("ABIFUZZ_DATA=%s", get_temporary_path("older"));
  RUN_PROGRAM("env", data_variable, get_abifuzz_path(), "check", "corpus/cases/int128-then-long.h", "--cc", "gcc",
              "--cc", "clang-19", "--json");
  assert_contains(text, require_json_string(assert_finding("divergence"), "class"));
  assert_true(json_is_false(json_object_get(assert_finding("divergence"), "known")));
}

TEST(unrelated_values_do_not_affect_the_class) {
  skip_unless_reference_compilers_available("sse2");
  static const char text[] = V1F_TYPEDEF "typedef float big __attribute__((vector_size(128))); big f(v1f, __int128);";
  ABIFUZZ("check", "-e", text, TARGET_OPTIONS("sse2"), REFERENCE_COMPILERS, "--json");
  assert_int_equal(get_finding_count(), 1);
  assert_contains(require_json_string(assert_finding("divergence"), "cause"), "one-float-lane");
}

TEST(a_large_signature_shrinks_to_a_minimal_signature) {
  skip_unless_available("gcc-12", "sse2");
  ABIFUZZ(
      "check", "-e",
      "struct in { char c[3]; }; struct big { double d[9]; union { int i; struct in s; } u; };"
      "struct pair { short a; struct in b; }; struct pair f(struct big, int, float, struct in, void *, long double);",
      TARGET_OPTIONS("sse2"), "--cc", "gcc-12", "--cc", "gcc-12 -fpcc-struct-return", "--json");
  assert_exit_status(1);
  assert_string_equal(require_json_string(assert_finding("divergence"), "minimal"),
                      "struct s0 { long m0; }; struct s0 f(void);");
  assert_int_equal(get_finding_count(), 1);
}

TEST(a_layout_difference_between_compilers_is_a_finding) {
  static const char *const cases[][3] = {
      {"gcc -fpack-struct", "struct s { char c; int i; }; void f(struct s);", "the size of struct s: 8 for gcc"},
      {"gcc -fshort-enums", "enum e { A, B }; void f(enum e);", "the size of enum e: 4 for gcc"},
      {"gcc -mlong-double-128", "void f(long double);", "the precision of long double: 64 for gcc"},
      {"gcc -mms-bitfields", "struct s { char a : 3; int b : 4; long c; }; void f(struct s);",
       "the first bit of struct s, field .b: 3 for gcc"},
  };
  skip_unless_available("gcc", "sse2");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const struct command_result *result = ABIFUZZ("check", "-e", cases[i][1], TARGET_OPTIONS("sse2"), "--cc", "gcc",
                                                  "--cc", cases[i][0], "--opt", "O0", "--json");
    assert_exit_status(1);
    assert_false(has_party(assert_finding("layout"), "vffi"));
    assert_contains(result->out, cases[i][2]);
  }
}

TEST(a_flag_that_changes_the_convention_is_a_divergence) {
  skip_unless_available("gcc", "sse2");
  const struct command_result *result =
      ABIFUZZ("check", "-e", "long f(long);", TARGET_OPTIONS("sse2"), "--cc", "gcc", "--cc", "gcc -mabi=ms", "--json");
  assert_int_equal(get_finding_count(), 1);
  assert_finding("divergence");
  assert_contains(result->out, "-mabi=ms -O0 reads argument 1 (long): bytes 0..7 in rcx");
}

TEST(padding_is_not_compared) {
  ABIFUZZ("check", "-e",
          "struct a { char c; long double x; _Bool b; }; union u { char c; short s[3]; };"
          "struct bits { int a : 3; int : 5; _Bool b : 1; unsigned long c : 40; };"
          "struct a f(struct a, union u, long double); struct bits g(struct bits);",
          "--target", "x86_64-sysv", "--target", "aarch64-aapcs64");
  assert_exit_status(0);
}

TEST(a_compiler_without_a_profile_causes_no_subject_finding) {
  skip_unless_available("clang-19", "sse2");
  ABIFUZZ("check", "corpus/cases/int128-then-long.h", "--cc", "clang-19", "--json");
  assert_int_equal(get_finding_count(), 1);
  assert_true(has_party(assert_finding("divergence"), "vffi"));
}

TEST(repro_uses_the_parties_of_the_finding) {
  skip_unless_available("clang-19", "sse2");
  skip_unless_reference_compilers_available("sse2");
  const char *output_directory = get_temporary_path("a run");
  ABIFUZZ("check", "corpus/cases/int128-then-long.h", "--cc", "gcc", "--cc", "clang-19", "--out", output_directory,
          "--json");
  g_autofree char *case_path = g_strdup(require_json_string(assert_finding("divergence"), "file"));
  ABIFUZZ("repro", case_path, "--json");
  assert_exit_status(1);
  assert_true(has_party(assert_finding("divergence"), "clang-19"));
  ABIFUZZ("repro", case_path, REFERENCE_COMPILERS, "--out", output_directory);
  assert_exit_status(0);
  assert_int_equal(access(get_temporary_path("a run/run.json"), F_OK), 0);
  assert_int_equal(access(get_temporary_path("a run/run.1.json"), F_OK), 0);
}

TEST(repro_does_not_execute_a_compiler_path_from_a_case_file) {
  g_autofree char *script = g_strdup_printf("#!/bin/sh\ntouch '%s'\n", get_temporary_path("was run"));
  g_autofree char *text =
      g_strdup_printf("// parties: %s -O0; gcc -O0\nvoid f(int);", write_temporary_file("cc", script));
  const struct command_result *result = ABIFUZZ("repro", write_temporary_file("case.h", text));
  assert_exit_status(3);
  assert_contains(result->err, "--cc");
  assert_int_not_equal(access(get_temporary_path("was run"), F_OK), 0);
}

TEST(a_file_with_a_bom_and_crlf_keeps_its_target) {
  skip_unless_available("gcc", "neon");
  const char *path =
      write_temporary_file("windows.h", "\xef\xbb\xbf/* \xc2\xa9 */\r\n\r\n//Target : aarch64-aapcs64 \r\nint f(int);");
  const struct command_result *result = ABIFUZZ("check", path, "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 1);
  assert_string_equal(require_json_string(require_json_element(result->json, "targets", 0), "name"), "aarch64-aapcs64");
}

TEST(invalid_input_is_reported_with_file_line_column_and_cause) {
  static const char *const cases[][2] = {
      {"int f(int);\n  void g(widget);", "bad.h:2:10: unknown type name 'widget'"},
      {"// target: x86\nint f(int);", "bad.h:1:12: 'x86' is not a target"},
      {"// target: aarch64-aapcs64\n// isa: avx\nint f(int);", "bad.h:2:9: 'avx' is not an ISA level of this target"},
      {"// abifuzz-format: 2\nint f(int);", "bad.h:1:20: format 2 needs a newer abifuzz"},
      {"void g(Me\xc3\xab);", "bad.h:1:10: byte 0xc3: outside comments, only printable ASCII"},
      {"", "bad.h:1:1: no function is declared"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const struct command_result *result = ABIFUZZ("check", write_temporary_file("bad.h", cases[i][0]), "--json");
    assert_exit_status(2);
    assert_contains(result->err, cases[i][1]);
    assert_string_equal(result->out, "");
  }
  assert_contains(ABIFUZZ("check", "absent.h")->err, "absent.h: No such file");
  assert_exit_status(2);
}

TEST(invalid_usage_exits_with_status_2) {
  static const char *const cases[][3] = {
      {"frobnicate"},
      {"check"},
      {"run", "--count", "0"},
      {"run", "--count", "-1"},
      {"run", "--time", "soon"},
      {"run", "--shard", "4/4"},
      {"run", "--opt", "O9"},
      {"run", "--target", "vax"},
      {"run", "--ffi", "other"},
      {"run", "--seed"},
      {"run", "--known", "absent"},
      {"run", "--nonsense"},
      {"doctor", "--seed=1"},
      {"run", "--source", "luck"},
      {"run", "--count=5", "--source=guided"},
      {"run", "--ffi", "plugin="},
      {"run", "--count=5", "--time=5"},
      {"diff", "one"},
      {"merge", "one"},
      {"report", "one", "--format=pdf"},
      {"report", "one", "--cc=gcc"},
      {"run", "--target=aarch64-aapcs64", "--isa=avx"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    assert_contains(ABIFUZZ(cases[i][0], cases[i][1], cases[i][2])->err, "abifuzz: ");
    assert_exit_status(2);
  }
}

TEST(an_incomplete_check_exits_with_status_3) {
  assert_contains(ABIFUZZ("run", "--count", "1", "--cc", "gcc", "--cc", "no-such-cc")->err,
                  "no-such-cc is not installed");
  assert_exit_status(3);
  assert_contains(ABIFUZZ("check", "-e", "void f(svbool_t); void g(void);", TARGET_OPTIONS("sse2"))->out,
                  "functions that need SVE types");
  assert_exit_status(3);
  assert_contains(
      ABIFUZZ("check", "-e", "struct s { char c[2000000]; }; void f(struct s); void g(int);", "--opt", "O0")->out,
      "exceed the limit of 1 MiB");
  assert_exit_status(3);
  assert_contains(ABIFUZZ("check", "-e", "void f(int);", "--out", "/dev/null/run")->err,
                  "cannot write to the directory /dev/null/run");
  assert_exit_status(3);
}

TEST(an_isa_level_that_the_cpu_lacks_is_emulated_or_skipped) {
#if __has_feature(address_sanitizer)
  skip(); /* QEMU runs out of memory on AddressSanitizer's shadow mapping. */
#endif
  if (vffi_host_abi() != VFFI_X86_64_SYSV)
    skip();
  const struct command_result *result = RUN_PROGRAM("qemu-x86_64", "-cpu", "Nehalem", get_abifuzz_path(), "check", "-e",
                                                    "typedef float v8f __attribute__((vector_size(32))); void f(v8f);",
                                                    "--target", "x86_64-sysv", "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 2);
  assert_true(json_is_false(json_object_get(require_json_element(result->json, "targets", 0), "emulated")));
  assert_true(json_is_true(json_object_get(require_json_element(result->json, "targets", 1), "emulated")));
  assert_contains(result->out,
                  "x86_64-sysv avx512: ISA level 'avx512' is not supported by the host CPU or by qemu-x86_64");
}

TEST(doctor_prints_installation_instructions_for_missing_tools) {
  const struct command_result *result = RUN_PROGRAM("env", "PATH=/nowhere", get_abifuzz_path(), "doctor");
  assert_exit_status(3);
  assert_contains(result->out, "no Clang is installed (Debian: clang-22)");
  assert_contains(result->out, "tools/setup");
}

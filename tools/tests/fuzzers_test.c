/* Tests the libFuzzer targets, standalone and as the guided source of a campaign. */
#include "tools/tests/command.h"

static size_t count_files(const char *directory, const char *extension) {
  g_autoptr(GPtrArray) paths = create_string_list();
  g_autoptr(GError) error = nullptr;
  require(list_files(directory, extension, paths, &error), "%s", error->message);
  return paths->len;
}

/* libFuzzer writes new inputs to its first directory argument, `output_directory`. */
static void fuzzer_passes_its_corpus_and_a_short_run(const void *fuzzer_name) {
  const char *name = fuzzer_name;
  g_autofree char *program = g_strdup_printf("fuzz/targets/%s_fuzzer", name);
  const char *output_directory = create_temporary_directory(name);
  bool has_text_inputs = strcmp(name, "signature") == 0 || strcmp(name, "parser") == 0;
  g_autofree char *seeds = g_strdup_printf("corpus/seeds/%s", has_text_inputs ? "signature" : name);
  RUN_PROGRAM(program, "-seed=1", "-runs=8000", "-print_funcs=0", output_directory, seeds,
              has_text_inputs ? "corpus/known" : nullptr, "corpus/cases");
  assert_exit_status(0);
  assert_true(count_files(output_directory, nullptr) > 20);
}
TEST_WITH(fuzzer_passes_its_corpus_and_a_short_run, "signature", "signature")
TEST_WITH(fuzzer_passes_its_corpus_and_a_short_run, "parser", "parser")
TEST_WITH(fuzzer_passes_its_corpus_and_a_short_run, "builder", "builder")
TEST_WITH(fuzzer_passes_its_corpus_and_a_short_run, "lanes", "lanes")
TEST_WITH(fuzzer_passes_its_corpus_and_a_short_run, "map", "map")

TEST(guided_inputs_are_compiled_and_added_to_the_corpus) {
  skip_unless_available("gcc-12", "sse2");
  const char *corpus = get_temporary_path("corpus");
  const struct command_result *result =
      ABIFUZZ("run", "--time", "4s", "--seed", "1", "--source", "guided", TARGET_OPTIONS("sse2"), "--cc", "gcc",
              "--opt", "O0", "--corpus", corpus, "--json");
  assert_in_range(result->status, 0, 1);
  size_t guided_count = require_json_size(json_object_get(result->json, "sources"), "guided");
  assert_true(guided_count > 0);
  assert_int_equal(require_json_size(json_object_get(result->json, "sources"), "random"), 0);
  assert_in_range(count_files(corpus, ".h"), 1, (__int128)2 * guided_count);
}

/* Creates a data directory whose signature_fuzzer always fails. Returns the string "ABIFUZZ_DATA=PATH" for it. */
static char *create_data_directory_with_crashing_fuzzer() {
  write_temporary_file("crashing/fuzz/targets/signature_fuzzer",
                       "#!/bin/sh\nfor word; do case $word in -exact_artifact_path=*)\n"
                       "  printf '// target: x86_64-sysv\\n// isa: sse2\\nvoid f(double);' >\"${word#*=}\";;"
                       "esac; done\necho 'check failed: a mock invariant'\nexit 77\n");
  static const char *const shared[] = {"oracles", "corpus", "fuzz/simd_checks"};
  for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
    create_temporary_link(format_string("crashing/%s", shared[i]), shared[i]);
  return g_strdup_printf("ABIFUZZ_DATA=%s", get_temporary_path("crashing"));
}

TEST(a_fuzzer_crash_is_a_finding_that_repro_replays) {
  skip_unless_available("gcc-12", "sse2");
  g_autofree char *data_variable = create_data_directory_with_crashing_fuzzer();
  RUN_PROGRAM("env", data_variable, get_abifuzz_path(), "run", "--time", "4s", "--source", "guided",
              TARGET_OPTIONS("sse2"), "--cc", "gcc", "--opt", "O0", "--json");
  assert_exit_status(1);
  assert_string_equal(require_json_string(assert_finding("subject"), "signature"), "void f(double);");
  g_autofree char *directory = g_strdup(require_json_string(assert_finding("subject"), "folder"));
  const char *const inputs[] = {directory, write_temporary_file("crash-da39a3", "\x01\x02 not C")};
  for (size_t i = 0; i < 2; i++) {
    assert_contains(RUN_PROGRAM("env", data_variable, get_abifuzz_path(), "repro", inputs[i])->out,
                    "check failed: a mock invariant");
    assert_exit_status(1);
    ABIFUZZ("repro", inputs[i]);
    assert_exit_status(0);
  }
}

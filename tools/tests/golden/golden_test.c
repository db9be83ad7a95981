/* Compares the results of abifuzz commands with golden files. README.md describes the files. */
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "testing/test.h"
#include "tools/tests/golden/snapshot.h"

#define GOLDEN_DIRECTORY "tools/tests/golden"
#define COMPILERS " --cc gcc-12 --cc clang-22 --no-cache"

/* A new subdirectory of TEST_TMPDIR, because `bazel run` does not empty TEST_TMPDIR. */
static char *temporary_directory;

/* Runs `argv` and returns its exit status, or -1 if a signal terminated it. Captures its stdout in `*output` unless
 * `output` is null. Other streams are inherited. */
static int run_program(char **argv, char **output) {
  g_autofree char *runfiles = g_get_current_dir();
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "ABIFUZZ_DATA", runfiles, true);
  environment = g_environ_setenv(environment, "TMPDIR", temporary_directory, true);
  g_autoptr(GError) error = nullptr;
  int status = 0;
  bool has_started =
      g_spawn_sync(nullptr, argv, environment, G_SPAWN_SEARCH_PATH, nullptr, nullptr, output, nullptr, &status, &error);
  require(has_started, "cannot start '%s': %s", argv[0], error->message);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void skip_unless_toolchains_installed() {
  static const char *const programs[] = {"gcc-12", "clang-22",
#ifdef __x86_64__
                                         "aarch64-linux-gnu-gcc-12", "qemu-aarch64"
#else
                                         "x86_64-linux-gnu-gcc-12", "qemu-x86_64"
#endif
  };
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    char *path = g_find_program_in_path(programs[i]);
    bool is_installed = path != nullptr;
    g_free(path);
    if (!is_installed)
      skip();
  }
}

/* Bazel's runfiles are symbolic links, which abifuzz rejects in a stored run. */
SET_UP(copy_stored_runs) {
  temporary_directory = g_build_filename(g_getenv("TEST_TMPDIR"), "golden-XXXXXX", nullptr);
  assert_non_null(g_mkdtemp(temporary_directory));
  char source[] = GOLDEN_DIRECTORY "/runs";
  char *argv[] = {"cp", "-RL", "--no-preserve=mode", source, temporary_directory, nullptr};
  assert_int_equal(run_program(argv, nullptr), 0);
}

/* Returns the snapshot of abifuzz run with the space-separated `arguments`. `@/` expands to `temporary_directory`. */
static GString *create_snapshot(const char *arguments) {
  g_autofree char *command_line = g_strdup_printf("tools/cli/abifuzz %s --json", arguments);
  g_auto(GStrv) argv = g_strsplit(command_line, " ", -1);
  const char *output_directory = nullptr;
  for (size_t i = 1; argv[i]; i++) {
    if (g_str_has_prefix(argv[i], "@/")) {
      g_autofree char *placeholder = argv[i];
      argv[i] = g_strconcat(temporary_directory, placeholder + 1, nullptr);
    }
    if (strcmp(argv[i - 1], "--out") == 0)
      output_directory = argv[i];
  }
  g_autofree char *output = nullptr;
  GString *snapshot = g_string_new(nullptr);
  g_string_printf(snapshot, "abifuzz %s\nexit status %d\n", arguments, run_program(argv, &output));
  json_t *document = json_loads(output, 0, nullptr);
  if (document)
    append_json_snapshot(snapshot, document);
  json_decref(document);
  if (output_directory)
    append_stored_run_snapshot(snapshot, output_directory);
  return snapshot;
}

/* Compares the snapshot of `abifuzz ARGUMENTS --json` with expected/NAME.txt. */
static void assert_output_matches_golden_file(const char *name, const char *arguments) {
  g_autoptr(GString) snapshot = create_snapshot(arguments);
  g_autofree char *expected_path = g_strdup_printf(GOLDEN_DIRECTORY "/expected/%s.txt", name);
  const char *workspace = g_getenv("GOLDEN_RECORD") ? g_getenv("BUILD_WORKSPACE_DIRECTORY") : nullptr;
  g_autofree char *actual_path = workspace ? g_build_filename(workspace, expected_path, nullptr)
                                           : g_strdup_printf("%s/%s.txt", temporary_directory, name);
  assert_true(g_file_set_contents(actual_path, snapshot->str, -1, nullptr));
  if (workspace)
    return;
  fflush(stdout);
  char *argv[] = {"diff", "--unified=1", expected_path, actual_path, nullptr};
  int status = run_program(argv, nullptr);
  require(status == 0, "the results of 'abifuzz %s' differ from %s", arguments, expected_path);
}

TEST(seeded_campaign_matches_golden_on_all_targets) {
  skip_unless_toolchains_installed();
  assert_output_matches_golden_file("run", "run --count 48 --seed 15 --isa sse2 --isa neon --out @/run" COMPILERS);
}

TEST(blind_campaign_reduces_failures_to_golden_classes) {
  skip_unless_toolchains_installed();
  assert_output_matches_golden_file("run_blind",
                                    "run --count 40 --seed 4 --blind --target x86_64-sysv --isa sse2 --opt O0 "
                                    "--out @/run_blind" COMPILERS);
}

TEST(check_matches_golden_findings) {
  skip_unless_toolchains_installed();
  assert_output_matches_golden_file("check",
                                    "check corpus/cases/return-v8f-without-avx.h corpus/cases/union-with-hole.h "
                                    "corpus/cases/wrapped-int128-vector.h corpus/cases/variadic-ymm-union.h "
                                    "corpus/cases/return-v4c.h corpus/cases/long-double-win64.h "
                                    "corpus/cases/matrix-hva.h --out @/check" COMPILERS);
}

TEST(explain_matches_golden_placements) {
  skip_unless_toolchains_installed();
  assert_output_matches_golden_file("explain",
                                    "explain corpus/cases/one-lane-float-then-long.h corpus/cases/unnamed-bit-field.h "
                                    "corpus/cases/last-gpr-mixed-struct.h --opt O0 --out @/explain" COMPILERS);
}

TEST(diff_matches_golden_fixed_classes_and_changed_placements) {
  assert_output_matches_golden_file("diff_fixed", "diff @/runs/clang-14 @/runs/clang-22");
}

TEST(diff_matches_golden_regressions) {
  assert_output_matches_golden_file("diff_regressions", "diff @/runs/clang-22 @/runs/clang-14");
}

TEST(merge_of_all_shards_matches_golden) {
  assert_output_matches_golden_file("merge", "merge @/runs/shard-0 @/runs/shard-1 --out @/merge");
}

TEST(merge_with_a_missing_shard_matches_golden) {
  assert_output_matches_golden_file("merge_incomplete", "merge @/runs/shard-1 --out @/merge_incomplete");
}

TEST(merge_of_different_compilers_is_rejected) {
  assert_output_matches_golden_file("merge_rejected", "merge @/runs/clang-14 @/runs/clang-22 --out @/merge_rejected");
}

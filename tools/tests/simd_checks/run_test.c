/* Tests the coverage, skip conditions and fault detection of a campaign's SIMD checks. */
#include "fuzz/simd_checks/simd_checks.h"
#include "tools/tests/command.h"

/* The findings in `results` point to platforms that `registry` owns, so both have the same lifetime. */
typedef struct check_run {
  struct run_context *context;
  struct toolchain_registry *registry;
  struct results *results;
  struct simd_check_counters counters;
} check_run;

static void clear_check_run(struct check_run *run) {
  free_results(run->results);
  free_toolchain_registry(run->registry);
  free_run_context(run->context);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(check_run, clear_check_run)

static struct toolchain_options create_vffi_options(const char *data_directory) {
  struct toolchain_options options = create_toolchain_options(data_directory);
  options.with_vffi = true;
  return options;
}

/* Calls run_simd_checks with seed 1 and `round_count`, at the ISA level `level_name`, or at all levels if nullptr. */
static struct check_run run_checks(const struct toolchain_options *options, const char *level_name,
                                   size_t round_count) {
  struct check_run run = {.context = create_run_context(2),
                          .results = create_results((struct run_metadata){.is_campaign = true})};
  run.registry = create_toolchain_registry(run.context, options);
  struct platform_choice choices[TARGET_COUNT] = {};
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    for (size_t k = 0; targets[i].has_simd_checks && k < targets[i].level_count; k++) {
      bool is_selected = !level_name || g_str_equal(level_name, targets[i].levels[k].name);
      const struct platform *platform =
          is_selected ? get_platform(run.registry, &targets[i], &targets[i].levels[k]) : nullptr;
      if (platform)
        choices[i].platforms[choices[i].count++] = platform;
    }
  }
  g_autoptr(triage_queue) queue = create_triage_queue(run.registry, run.results);
  run_simd_checks(queue, choices, 1, 0, round_count);
  require(!is_cancelled(run.context->cancellation), "the SIMD checks were cancelled: %s",
          get_cancellation_reason(run.context->cancellation));
  run.counters = run.results->counters.simd_checks;
  return run;
}

static void assert_no_finding(const struct check_run *run) {
  FOR_EACH_POINTER (const struct finding, finding, run->results->findings)
    fail_test("unexpected finding at ISA level '%s': %s", finding->platform->level->name,
              join_strings(finding->explanation, "\n"));
}

TEST(vffi_agrees_with_both_compilers_at_every_isa_level) {
  const char *requested_rounds = getenv("SIMD_CHECK_ROUNDS");
  size_t round_count = requested_rounds ? strtoul(requested_rounds, nullptr, 10) : 9;
  g_auto(toolchain_options) options = create_vffi_options(".");
  g_auto(check_run) run = run_checks(&options, nullptr, round_count);
  struct simd_check_counters counters = run.counters;
  printf("%zu lane operations, %zu maps, %zu names, %zu skipped\n", counters.lane_operations, counters.maps,
         counters.names, counters.skipped);
  assert_no_finding(&run);
  assert_true(counters.lane_operations > 1000 * round_count && counters.maps > 150 * round_count &&
              counters.names > 200 * round_count && counters.skipped < round_count);
}

TEST(only_modelled_compilers_are_oracles_for_vffi) {
  skip_unless_available("tcc", "sse2");
  g_auto(toolchain_options) options = create_vffi_options(".");
  append_string(options.compilers, "tcc");
  g_auto(check_run) with_tcc = run_checks(&options, "sse2", 2);
  assert_true(with_tcc.counters.skipped == 2 && !with_tcc.counters.lane_operations);
  append_string(options.compilers, "gcc-12");
  g_auto(check_run) with_gcc = run_checks(&options, "sse2", 1);
  struct simd_check_counters counters = with_gcc.counters;
  assert_true(!counters.skipped && counters.lane_operations && counters.maps && counters.names);
  assert_no_finding(&with_gcc);
  options.with_vffi = false;
  g_auto(check_run) without_vffi = run_checks(&options, "sse2", 1);
  assert_int_equal(without_vffi.counters.lane_operations, 0);
}

/* Creates a data directory whose checker programs are linked with fault_injector.c. */
SET_UP(create_faulty_data_directory) {
  create_temporary_link("faulty/oracles", "oracles");
  create_temporary_link("faulty/corpus", "corpus");
  create_temporary_link("faulty/fuzz/simd_checks/checker-x86_64", "tools/tests/simd_checks/faulty_checker-x86_64");
  create_temporary_link("faulty/fuzz/simd_checks/checker-aarch64", "tools/tests/simd_checks/faulty_checker-aarch64");
}

struct injected_fault {
  const char *name, *level_name, *expected_sign, *expected_text;
};

static const struct injected_fault faults[] = {
    {"scan", "sse2", SIMD_CHECK_SIGN ":lanes", "exclusive scan"},
    {"plan", "sve:256", SIMD_CHECK_SIGN ":lanes", "from the compiled callee"},
    {"identity", "neon", SIMD_CHECK_SIGN ":map", "convergent"},
    {"overrun", "sse2", SIMD_CHECK_SIGN ":map", "signal 11"},
    {"half", "sse2", SIMD_CHECK_SIGN ":names", "Dh"}};

/* Runs the SIMD checks with `fault` injected. Returns the explanation of the only finding, for the caller to free. */
static char *run_checks_with_fault(const struct injected_fault *fault) {
  setenv("INJECTED_FAULT", fault->name, 1);
  g_auto(toolchain_options) options = create_vffi_options(get_temporary_path("faulty"));
  g_auto(check_run) run = run_checks(&options, fault->level_name, 1);
  assert_int_equal(run.results->findings->len, 1);
  const struct finding *finding = run.results->findings->pdata[0];
  assert_int_equal(finding->class->pattern.kind, KIND_SUBJECT);
  assert_string_equal(get_string(finding->parties, 0), "vffi");
  assert_string_equal(finding->class->pattern.sign, fault->expected_sign);
  return join_strings(finding->explanation, "\n");
}

static void an_injected_fault_is_reported_as_a_vffi_finding(const void *parameter) {
  const struct injected_fault *fault = parameter;
  g_autofree char *explanation = run_checks_with_fault(fault);
  assert_contains(explanation, fault->expected_text);
}

TEST_WITH(an_injected_fault_is_reported_as_a_vffi_finding, "wrong_scan", &faults[0])
TEST_WITH(an_injected_fault_is_reported_as_a_vffi_finding, "wrong_plan", &faults[1])
TEST_WITH(an_injected_fault_is_reported_as_a_vffi_finding, "wrong_identity", &faults[2])
TEST_WITH(an_injected_fault_is_reported_as_a_vffi_finding, "out_of_bounds_read", &faults[3])
TEST_WITH(an_injected_fault_is_reported_as_a_vffi_finding, "wrong_symbol", &faults[4])

TEST(the_same_seed_gives_the_same_finding) {
  g_autofree char *first = run_checks_with_fault(&faults[0]);
  g_autofree char *second = run_checks_with_fault(&faults[0]);
  assert_string_equal(first, second);
}

TEST(run_saves_the_finding_and_repro_replays_it) {
  run_script("INJECTED_FAULT=scan ABIFUZZ_DATA=$t/faulty $abifuzz run --count 5 --seed 3 --target x86_64-sysv "
             "--isa sse2 --opt O0 --json --out \"$t/run\"");
  assert_exit_status(1);
  setenv("FINDING", require_json_string(assert_finding("subject"), "folder"), 1);
  const struct command_result *result =
      run_script("cd \"$t/run\"; INJECTED_FAULT=scan ABIFUZZ_DATA=$t/faulty $abifuzz repro \"$FINDING\"");
  assert_exit_status(1);
  assert_contains(result->out, "exclusive scan");
  result = run_script("cd \"$t/run\"; $abifuzz repro \"$FINDING\"");
  assert_exit_status(0);
  assert_contains(result->out, "SIMD checks passed");
}

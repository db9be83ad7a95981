#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#include "tools/benchmark/benchmark.h"

/* `state` is static so that the atexit handler, free_benchmark_state, can remove the scratch directory. */
static struct benchmark state = {.libffi_path = "libffi.so.8"};

static void free_benchmark_state() {
  vffi_types_free(state.types);
  free_run_context(state.context);
}

static void time_maps_and_lanes(struct benchmark *benchmark) {
  time_libmvec(benchmark);
  time_pixel_averaging(benchmark);
  time_lanes(benchmark);
}

static const struct {
  const char *name;
  benchmark_part *run;
} parts[] = {{"calls", time_calls},
             {"aarch64", count_instructions},
             {"computing", time_maps_and_lanes},
             {"front", time_libffi_replacement},
             {"harness", time_harness},
             {"scaling", measure_command_scaling}};

[[noreturn]] static void exit_with_usage() {
  fputs("usage: tools/bench [--json] [--seed N] [--libffi PATH] [--only PART]... [--all-lanes]\n"
        "N is the PRNG seed, PATH is the libffi shared library to compare with, and PART is one of these parts:",
        stderr);
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    fprintf(stderr, " %s", parts[i].name);
  fputc('\n', stderr);
  exit(EXIT_STATUS_USAGE);
}

static size_t get_part_index(const char *name) {
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (g_str_equal(name, parts[i].name))
      return i;
  exit_with_usage();
}

/* Sets `variable` to a scratch path, so that abifuzz does not access the user's cache or stored runs. */
static void set_scratch_environment_variable(const struct run_context *context, const char *variable) {
  g_autofree char *directory = create_scratch_path(context->scratch, "");
  set_child_environment_variable(context->pool, variable, directory);
}

int main(int argc, char **argv) {
  static const struct option options[] = {
      {"seed", required_argument, nullptr, 's'}, {"libffi", required_argument, nullptr, 'l'},
      {"only", required_argument, nullptr, 'o'}, {"json", no_argument, nullptr, 'j'},
      {"all-lanes", no_argument, nullptr, 'a'},  {}};
  install_fatal_error_handler();
  state.seed = g_random_int();
  unsigned selected_parts = 0;
  bool is_json = false;
  for (int option = 0; (option = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
    if (option == 'o')
      selected_parts |= 1U << get_part_index(optarg);
    else if (option == 'l')
      state.libffi_path = optarg;
    else if (option == 'j')
      is_json = true;
    else if (option == 'a')
      state.reports_all_lanes = true;
    else if (option != 's' || !g_ascii_string_to_unsigned(optarg, 10, 0, UINT64_MAX, &state.seed, nullptr))
      exit_with_usage();
  }
  if (optind < argc)
    exit_with_usage();
  g_autofree char *program = require_allocation(realpath("/proc/self/exe", nullptr));
  state.data_directory = format_label("%s.runfiles/abifuzz", program);
  state.abifuzz_path = format_label("%s/tools/cli/abifuzz", state.data_directory);
  struct run_context *context = state.context = create_run_context(1);
  state.types = require_allocation(vffi_types_new());
  atexit(free_benchmark_state);
  set_child_environment_variable(context->pool, "ABIFUZZ_DATA", state.data_directory);
  set_scratch_environment_variable(context, "XDG_CACHE_HOME");
  set_scratch_environment_variable(context, "XDG_STATE_HOME");
  fprintf(stderr, "Random signatures come from seed %" PRIu64 ".\n", state.seed);
  begin_result_table(is_json);
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (!selected_parts || selected_parts & (1U << i))
      parts[i].run(&state);
  end_result_table();
  return 0;
}

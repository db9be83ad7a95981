/* Times `abifuzz check` with several options. One baseline is the compile time of C code that assigns and reports each
 * field separately, as other ABI testers generate it. */
#include "oracles/model/target.h"
#include "tools/benchmark/benchmark.h"

constexpr size_t SIGNATURE_COUNT = 1000;

/* Emits report() for each scalar or vector in the C lvalue `path`, after an assignment if `should_assign`, and frees
 * `path`. For a union, only member 0 is reported. */
static void write_field_report_calls(FILE *out, const struct vffi_type *type, char *path, bool should_assign) {
  size_t field_count = type->kind == VFFI_UNION ? type->count > 0 : type->count;
  for (size_t i = 0; is_aggregate(type) && i < field_count; i++) {
    if (is_record(type) && type->members[i].is_padding)
      continue;
    if (is_record(type) && type->members[i].is_bit_field)
      fprintf(out, "  report(0, %s.m%zu%s);\n", path, i, should_assign ? " = 1" : "");
    else if (is_record(type))
      write_field_report_calls(out, type->members[i].type, g_strdup_printf("%s.m%zu", path, i), should_assign);
    else
      write_field_report_calls(out, type->element, g_strdup_printf("%s[%zu]", path, i), should_assign);
  }
  if (!is_aggregate(type) && type->kind != VFFI_VOID) {
    if (should_assign)
      fprintf(out, "  %1$s = (__typeof__(%1$s)){%2$s1};\n", path, type->kind == VFFI_POINTER ? "(void *)" : "");
    fprintf(out, "  report(&%1$s, sizeof %1$s);\n", path);
  }
  g_free(path);
}

static void write_variable(FILE *out, const struct type_table *table, const struct vffi_type *type, size_t value_index,
                           const char *suffix) {
  vf_print_type(out, table, type->kind == VFFI_VOID ? vffi_scalar(VFFI_INT) : type);
  fprintf(out, " v%zu%s", value_index, suffix);
}

/* Writes a caller and a callee that report each field. Variadic arguments become named ones, which compile faster. */
static void write_per_field_functions(FILE *out, const struct type_table *table,
                                      const struct vffi_signature *signature) {
  bool has_result = signature->result->kind != VFFI_VOID;
  fputs("__attribute__((noinline, weak)) ", out);
  vf_print_type(out, table, signature->result);
  fprintf(out, " %scallee(", table->prefix);
  for (size_t i = 1; i <= signature->count; i++)
    write_variable(out, table, get_value_type(signature, i), i, i < signature->count ? ", " : "");
  fputs(") {\n", out);
  write_variable(out, table, signature->result, 0, ";\n");
  for (size_t i = 0; i <= signature->count; i++)
    write_field_report_calls(out, get_value_type(signature, i), g_strdup_printf("v%zu", i), i == 0);
  fprintf(out, "  return %s;\n}\nvoid %scaller(void) {\n", has_result ? "v0" : "", table->prefix);
  for (size_t i = 1; i <= signature->count; i++) {
    write_variable(out, table, get_value_type(signature, i), i, ";\n");
    write_field_report_calls(out, get_value_type(signature, i), g_strdup_printf("v%zu", i), true);
  }
  if (has_result)
    write_variable(out, table, signature->result, 0, " = ");
  fprintf(out, "%scallee(", table->prefix);
  for (size_t i = 1; i <= signature->count; i++)
    fprintf(out, "v%zu%s", i, i < signature->count ? ", " : "");
  fputs(");\n", out);
  write_field_report_calls(out, signature->result, g_strdup("v0"), false);
  fputs("}\n", out);
}

/* Returns the CPU time of GCC and Clang on `source`, summed over the space-separated -O `levels`. */
static double time_compilers(struct benchmark *benchmark, const struct target *target, const char *levels,
                             const char *source, size_t run_count) {
  g_auto(GStrv) level_names = g_strsplit(levels, " ", 0);
  double seconds = 0;
  for (size_t i = 0; level_names[i / 2]; i++) {
    g_autofree char *pattern = g_strdup_printf(
        i % 2 ? "clang-22 --target=%s-linux-gnu -%s %s" : "%s-linux-gnu-gcc -Wno-psabi -%s %s", target->architecture,
        level_names[i / 2], "-c -w -fPIC -fno-asynchronous-unwind-tables -fno-unwind-tables @ -o /dev/null");
    seconds += time_command(benchmark, run_count, pattern, &source).cpu_seconds;
  }
  return seconds;
}

static struct command_cost time_check_command(struct benchmark *benchmark, const char *path,
                                              const struct target *target, const char *options, size_t run_count) {
  g_autofree char *pattern = g_strdup_printf("@ check @ --cc gcc --cc clang-22 --target %s --isa %s %s", target->name,
                                             target->levels[0].name, options);
  return time_command(benchmark, run_count, pattern, (const char *[]){benchmark->abifuzz_path, path});
}

/* The paths of the same signatures as a case file, as C from write_per_field_functions, and as a unit. */
struct sources {
  const char *case_file, *per_field, *unit;
};

/* Times `abifuzz check` with a cold object cache and a warm one (no compilation). Returns the cold CPU time. */
static double time_harness_on_target(struct benchmark *benchmark, const struct target *target, struct sources sources) {
  double unit_seconds = time_compilers(benchmark, target, "O0", sources.unit, 1);
  double check_seconds = time_check_command(benchmark, sources.case_file, target, "--opt O0 --no-cache", 1).cpu_seconds;
  report_row((struct row){format_label("check at -O0, %s", target->name), "CPU s", "compiling per-field C",
                          check_seconds, time_compilers(benchmark, target, "O0", sources.per_field, 1), AT_LEAST, 2,
                          unit_seconds, "compiling our own C"});
  struct command_cost cold = time_check_command(benchmark, sources.case_file, target, "", 1);
  struct command_cost warm = time_check_command(benchmark, sources.case_file, target, "", 1);
  report_row((struct row){format_label("share outside the compilers, %s", target->name), "CPU s", "the whole check",
                          warm.cpu_seconds, cold.cpu_seconds, AT_MOST, .goal = is_host_target(target) ? 0.1 : 0.25});
  if (is_host_target(target))
    report_row(
        (struct row){"replay from the cache", "s", "cold", warm.wall_seconds, cold.wall_seconds, AT_LEAST, .goal = 10});
  return cold.cpu_seconds;
}

/* Times --jobs 2 against --jobs 1. `limit` is half the CPU time of --jobs 2, which includes core contention. */
static void time_parallel_speedup(struct benchmark *benchmark, const char *path) {
  struct command_cost two = time_check_command(benchmark, path, targets, "--opt O0 --no-cache --jobs 2", 2);
  struct command_cost one = time_check_command(benchmark, path, targets, "--opt O0 --no-cache --jobs 1", 2);
  report_row((struct row){"two jobs", "s", "one job", two.wall_seconds, one.wall_seconds, AT_LEAST, 1.8,
                          two.cpu_seconds / 2, "two cores that never idle"});
}

static void time_single_signature_check(struct benchmark *benchmark) {
  static const char text[] = "struct s { long l; double d; }; struct s f(struct s, int, float);";
  g_autoptr(GPtrArray) signatures = g_ptr_array_new();
  g_ptr_array_add(signatures, (void *)parse_signature(benchmark, text));
  g_autoptr(scratch_file) case_file = write_source_file(benchmark, nullptr, signatures, vf_print_prototype);
  g_autoptr(scratch_file) unit = write_unit_file(benchmark, "", signatures);
  report_row((struct row){"check of one signature", "CPU s", "its four compilations",
                          time_check_command(benchmark, case_file, targets, "--no-cache", 5).cpu_seconds,
                          time_compilers(benchmark, targets, "O0 O2", unit, 5), AT_MOST, .goal = 1.5});
}

static void time_fuzzer(struct benchmark *benchmark, double seconds_per_compiled_signature) {
  constexpr int RUN_COUNT = 40'000;
  g_autofree char *program = g_build_filename(benchmark->data_directory, "fuzz/targets/signature_fuzzer", nullptr);
  g_autofree char *pattern =
      g_strdup_printf("@ -runs=%d -seed=%u -max_len=2048 -use_counters=0 -verbosity=0 -print_funcs=0", RUN_COUNT,
                      (unsigned)benchmark->seed | 1);
  double seconds = time_command(benchmark, 1, pattern, (const char *[]){program}).cpu_seconds;
  report_row((struct row){"in-process fuzzing, with sanitizers", "us", "a compiled signature",
                          1e6 * seconds / RUN_COUNT, 1e6 * seconds_per_compiled_signature, AT_LEAST, .goal = 100});
}

void time_harness(struct benchmark *benchmark) {
  g_autoptr(GPtrArray) signatures = generate_signatures(benchmark, SIGNATURE_COUNT);
  g_autoptr(scratch_file) case_file = write_source_file(benchmark, nullptr, signatures, vf_print_prototype);
  g_autoptr(scratch_file) per_field = write_source_file(benchmark, "void report(const void *, unsigned long);\n",
                                                        signatures, write_per_field_functions);
  g_autoptr(scratch_file) unit = write_unit_file(benchmark, "", signatures);
  struct sources sources = {case_file, per_field, unit};
  time_fuzzer(benchmark, time_harness_on_target(benchmark, &targets[0], sources) / SIGNATURE_COUNT);
  time_harness_on_target(benchmark, &targets[1], sources);
  time_parallel_speedup(benchmark, case_file);
  time_single_signature_check(benchmark);
}

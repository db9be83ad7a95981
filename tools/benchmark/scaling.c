/* Checks that the CPU time of each command is linear: ten times the input may take at most 11 times as long. */
#include <sys/resource.h>

#include "tools/benchmark/benchmark.h"

#define MINIMAL_OPTIONS "--no-cache --target x86_64-sysv --isa sse2 --opt O0"

typedef scratch_file *input_writer(struct benchmark *benchmark, size_t count);

static scratch_file *write_random_functions(struct benchmark *benchmark, size_t count) {
  g_autoptr(GPtrArray) signatures = generate_signatures(benchmark, count);
  return write_source_file(benchmark, nullptr, signatures, vf_print_prototype);
}

/* Writes `preamble`, then `format` with each number from 1 to `count` as its argument. */
static scratch_file *write_numbered_lines(struct benchmark *benchmark, const char *preamble, const char *format,
                                          size_t count) {
  g_autoptr(GString) text = g_string_new(preamble);
  for (size_t i = 1; i <= count; i++)
    g_string_append_printf(text, format, i);
  return create_scratch_file(benchmark->context->scratch, ".h", text->str, -1);
}

static scratch_file *write_contested_functions(struct benchmark *benchmark, size_t count) {
  return write_numbered_lines(benchmark, "typedef float v __attribute__((vector_size(4)));\n",
                              "enum e%1$zu { E%1$zu = %1$zu }; void f%1$zu(v, enum e%1$zu);\n", count);
}

static scratch_file *write_import_header(struct benchmark *benchmark, size_t count) {
  return write_numbered_lines(benchmark, "#include <stdlib.h>\n",
                              "typedef struct { div_t d; char c[%1$zu]; } t%1$zu; t%1$zu f%1$zu(t%1$zu, size_t);\n",
                              count);
}

/* Times `pattern` at input sizes `count` and 10 * `count`. The second `@` in `pattern` is the file that `write`
 * creates, or the input size if `write` is nullptr. */
static void time_input_scaling(struct benchmark *benchmark, const char *name, const char *pattern, input_writer *write,
                               size_t count) {
  double seconds[2];
  for (size_t i = 0; i < 2; i++, count *= 10) {
    g_autoptr(scratch_file) path = write ? write(benchmark, count) : nullptr;
    const char *arguments[] = {benchmark->abifuzz_path, path ? path : format_label("%zu", count)};
    seconds[i] = time_command(benchmark, 1, pattern, arguments).cpu_seconds;
  }
  report_row((struct row){name, "CPU s", "a tenth of them", seconds[1], seconds[0], AT_MOST, .goal = 11});
}

void measure_command_scaling(struct benchmark *benchmark) {
  time_input_scaling(benchmark, "check of 5,000 signatures", "@ check @ " MINIMAL_OPTIONS, write_random_functions, 500);
  time_input_scaling(benchmark, "check with 2,000 findings", "@ check @ " MINIMAL_OPTIONS, write_contested_functions,
                     200);
  time_input_scaling(benchmark, "import of 30,000 functions", "@ import @", write_import_header, 3000);
  g_autofree char *pattern = g_strdup_printf("@ run --count @ --seed %u " MINIMAL_OPTIONS, (unsigned)benchmark->seed);
  time_input_scaling(benchmark, "run of 10,000 signatures", pattern, nullptr, 1000);
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  report_row((struct row){"memory of the largest process so far, compilers too", "MB", "the limit",
                          (double)usage.ru_maxrss / 1e3, 500, AT_MOST, .goal = 1});
}

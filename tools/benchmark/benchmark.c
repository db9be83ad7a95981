#include "tools/benchmark/benchmark.h"

#include <math.h>
#include <sys/resource.h>

#include "fuzz/generator/generator.h"
#include "oracles/executor/c_writer.h"
#include "oracles/model/leaves.h"
#include "oracles/model/type_table.h"
#include "oracles/support/text.h"

void exit_with_error(const char *format, ...) {
  fprintf(stderr, "benchmark: %s\n", FORMAT_ARGUMENTS(format));
  exit(EXIT_STATUS_INCOMPLETE);
}

GPtrArray *generate_signatures(struct benchmark *benchmark, size_t count) {
  constexpr unsigned EXCLUDED_FEATURES = VFFI_HAS_ODD_VECTOR | VFFI_HAS_ENUM_LANES | VFFI_HAS_BF16 | VFFI_HAS_BIT_INT |
                                         VFFI_HAS_SCALABLE | DECLARED_CONVENTIONS;
  GPtrArray *signatures = g_ptr_array_new();
  for (uint64_t i = 0; signatures->len < count; i++) {
    const struct vffi_signature *signature =
        generate_signature(benchmark->types, combine_hash(benchmark->seed, i),
                           (struct grammar){.unsupported_features = EXCLUDED_FEATURES});
    size_t leaf_count = 0;
    for (size_t k = 0; signature && k <= signature->count; k++)
      leaf_count += count_leaves(get_value_type(signature, k));
    if (signature && leaf_count <= 200 && !(signature->features & EXCLUDED_FEATURES))
      g_ptr_array_add(signatures, (void *)signature);
  }
  return signatures;
}

const struct vffi_signature *parse_signature(struct benchmark *benchmark, const char *text) {
  const struct vffi_declaration *function = vffi_parse(benchmark->types, text, strlen(text));
  if (!function)
    exit_with_error("cannot parse '%s': %s", text, vffi_types_error(benchmark->types)->message);
  return function->signature;
}

scratch_file *write_source_file(struct benchmark *benchmark, const char *preamble, const GPtrArray *signatures,
                                signature_writer *write) {
  struct text_stream text;
  FILE *out = open_text_stream(&text);
  if (preamble) {
    fputs(preamble, out);
    write_type_names(out, 0);
  }
  for (size_t i = 0; i < signatures->len; i++) {
    g_autofree char *prefix = g_strdup_printf("p%zu_", i);
    struct type_table table = create_type_table(signatures->pdata[i], prefix);
    vf_print_definitions(out, &table);
    write(out, &table, signatures->pdata[i]);
    vf_free_type_table(&table);
  }
  g_autofree char *source = close_text_stream(&text);
  return create_scratch_file(benchmark->context->scratch, ".c", source, -1);
}

scratch_file *write_unit_file(struct benchmark *benchmark, const char *preamble, const GPtrArray *signatures) {
  g_autofree struct signature_code *codes = g_new(struct signature_code, signatures->len);
  g_autofree size_t *indices = g_new(size_t, signatures->len);
  for (size_t i = 0; i < signatures->len; i++) {
    codes[i] = create_signature_code(signatures->pdata[i], i);
    indices[i] = i;
  }
  struct text_stream text;
  FILE *out = open_text_stream(&text);
  fputs(preamble, out);
  write_unit(out, targets, 0, codes, indices, signatures->len);
  for (size_t i = 0; i < signatures->len; i++)
    clear_signature_code(&codes[i]);
  g_autofree char *source = close_text_stream(&text);
  return create_scratch_file(benchmark->context->scratch, ".c", source, -1);
}

void load_libffi(struct libffi *libffi, const char *path) {
  const char *message = open_libffi(libffi, path);
  if (message)
    exit_with_error("cannot load libffi from '%s': %s", path, message);
}

bool init_libffi_session(struct libffi_session *session, const struct libffi *libffi,
                         const struct vffi_signature *signature, libffi_handler *handler) {
  *session = (struct libffi_session){.libffi = libffi, .argument_count = (unsigned)signature->count};
  if (!prepare_libffi_signature(&session->signature, libffi, (struct vffi_target){.abi = vffi_host_abi()}, signature))
    return false;
  session->plan = libffi->plan_alloc ? require_allocation(libffi->plan_alloc(session->signature.cif)) : nullptr;
  session->closure = require_allocation(libffi->closure_alloc(libffi->closure_bytes, &session->entry));
  return libffi->prep_closure(session->closure, session->signature.cif, handler, nullptr, session->entry) == 0;
}

void clear_libffi_session(struct libffi_session *session) {
  if (session->plan)
    session->libffi->plan_free(session->plan);
  if (session->closure)
    session->libffi->closure_free(session->closure);
  release_libffi_signature(&session->signature);
}

double get_precise_seconds() {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

static double get_children_cpu_seconds() {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         ((double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
}

struct command_cost time_command(struct benchmark *benchmark, size_t run_count, const char *pattern,
                                 const char *const *paths) {
  g_autoptr(GPtrArray) tokens = create_string_list();
  g_autoptr(GPtrArray) command = create_string_list();
  append_tokens(tokens, pattern, " ");
  FOR_EACH_POINTER (const char, token, tokens)
    append_string(command, g_str_equal(token, "@") ? *paths++ : token);
  struct command_cost minimum = {INFINITY, INFINITY};
  while (run_count--) {
    struct command_cost start = {get_children_cpu_seconds(), get_precise_seconds()};
    g_auto(process_result) process = run_process(benchmark->context->pool, command, 1200);
    bool has_findings = process.state == PROCESS_EXITED && process.code == 1 && strstr(process.output, " class ");
    if (!has_process_succeeded(&process) && !has_findings)
      exit_with_error("'%s' failed: %s", join_strings(command, " "), describe_process_result(&process));
    minimum.cpu_seconds = fmin(minimum.cpu_seconds, get_children_cpu_seconds() - start.cpu_seconds);
    minimum.wall_seconds = fmin(minimum.wall_seconds, get_precise_seconds() - start.wall_seconds);
  }
  return minimum;
}

static double time_iterations(const struct timed_loop *loop, size_t iteration_count) {
  double start = get_precise_seconds();
  loop->run(loop->context, iteration_count);
  return get_precise_seconds() - start;
}

void time_loops(struct timed_loop *loops, size_t count, double seconds) {
  constexpr size_t ROUND_COUNT = 25;
  g_autofree size_t *iteration_counts = g_new(size_t, count);
  for (size_t i = 0; i < count; i++) {
    loops[i].nanoseconds = INFINITY;
    iteration_counts[i] = 1;
    while (time_iterations(&loops[i], iteration_counts[i]) < seconds / ROUND_COUNT / 1.5)
      iteration_counts[i] *= 2;
  }
  for (size_t round = 0; round < ROUND_COUNT; round++)
    for (size_t i = 0; i < count; i++)
      loops[i].nanoseconds = fmin(loops[i].nanoseconds,
                                  1e9 * time_iterations(&loops[i], iteration_counts[i]) / (double)iteration_counts[i]);
}

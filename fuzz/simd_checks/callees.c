/* Chooses vector types for the callees of a simd_check_task, builds the callees, and runs checker.c on them. */
#include <inttypes.h>

#include "engine/base/x86_64_registers.h"
#include "fuzz/simd_checks/protocol.h"
#include "fuzz/simd_checks/reference.h"
#include "fuzz/simd_checks/task.h"
#include "oracles/executor/steps.h"

static const char callee_template[] = {
#embed "fuzz/simd_checks/callee_template.h" suffix(, 0)
};

scratch_file *compile_task_source(const struct simd_check_task *task, const char *code, const char *suffix,
                                  const char *flags, GError **error) {
  struct run_context *context = task->registry->context;
  g_autoptr(GPtrArray) command = create_compile_command(task->platform, task->party);
  append_tokens(command, flags, " ");
  g_autoptr(scratch_file) output_path = create_scratch_path(context->scratch, ".o");
  g_auto(process_result) process = compile_source(context, command, code, suffix, output_path, TASK_TIMEOUT_SECONDS);
  if (has_process_succeeded(&process))
    return g_steal_pointer(&output_path);
  g_autofree char *cause = describe_process_result(&process);
  set_error(error, "%s cannot compile the SIMD checks for %s %s: %s", task->party->name, task->platform->target->name,
            task->platform->level->name, cause);
  return nullptr;
}

/* Chooses the vector type of callee group `group_index`. Group 0 fills a register, as the Vector Function ABI needs. */
static struct group_shape choose_callee_vector_shape(struct simd_check_task *task, size_t group_index) {
  const struct isa_level *level = task->platform->level;
  bool is_clang = task->party->compiler->dialect == VFFI_DIALECT_CLANG;
  struct group_shape shape = {.type_index = (int)get_random_index(&task->prng, LANE_TYPE_COUNT)};
  const struct lane_type *type = &lane_types[shape.type_index];
  size_t size = get_max_size((size_t)8 << get_random_index(&task->prng, 5), 2 * type->size);
  if (!group_index) {
    bool uses_xmm = level->isa == VFFI_ISA_AVX && !type->is_floating; /* AVX vector variants use XMM for integers */
    size = level->sve_bits ? level->sve_bits / 8 : level->vector_bytes >> uses_xmm;
    shape.is_scalable = level->sve_bits != 0;
    shape.has_variant = true;
    shape.has_clones = !is_clang && type->kind != VFFI_FLOAT16;
  }
  shape.lane_count = group_index && is_clang && get_random_bool(&task->prng, 15) ? 3 : (int)(size / type->size);
  return shape;
}

static void append_callees_for_vector_type(GString *code, struct simd_check_task *task, size_t group_index) {
  struct group_shape shape = choose_callee_vector_shape(task, group_index);
  const struct lane_type *type = &lane_types[shape.type_index];
  g_string_append_printf(code, "#define GROUP %zu\n#define SHAPE %d, %d, %d, %d, %d\n#define LANES %d\n", group_index,
                         shape.type_index, shape.lane_count, shape.is_scalable, shape.has_variant, shape.has_clones,
                         shape.lane_count);
  g_string_append_printf(code, "#define LANE %s\n#define ARITHMETIC %s\n#define IS_FLOATING %d\n", type->name,
                         type->arithmetic, type->is_floating);
  g_string_append_printf(code, "#define MINIMUM %s\n#define MAXIMUM %s\n", type->minimum, type->maximum);
  bool is_aarch64 = g_str_equal(task->platform->target->architecture, "aarch64");
  if (shape.is_scalable)
    g_string_append_printf(code, "#define SCALABLE __SV%s_t\n#define VARIANT \"_ZGVsMx\"\n", type->acle_name);
  else if (shape.has_variant)
    g_string_append_printf(code, "#define VARIANT \"_ZGV%cN%d\"\n",
                           is_aarch64 ? 'n' : "bce"[get_x86_isa_index(task->platform->level->isa)], shape.lane_count);
  if (shape.has_clones)
    g_string_append_printf(code, "#define CLONES \"omp declare simd uniform(factor) %s\"\n",
                           get_random_bool(&task->prng, 50) ? "inbranch" : "notinbranch");
  g_string_append(code, callee_template);
}

static scratch_file *build_callee_library(struct simd_check_task *task, GError **error) {
  g_autoptr(GString) code = g_string_new(nullptr);
  for (size_t i = 0; i < GROUP_COUNT; i++)
    append_callees_for_vector_type(code, task, i);
  /* Unrolling the loops over lanes would dominate the compile time. */
  g_autoptr(scratch_file) object_path =
      compile_task_source(task, code->str, ".c", "-fopenmp-simd -fno-strict-aliasing -fno-unroll-loops", error);
  if (!object_path)
    return nullptr;
  g_autoptr(GPtrArray) inputs = create_string_list();
  APPEND_STRINGS(inputs, "-Wl,-Bsymbolic", object_path);
  return link_shared_library(task->registry->context, task->platform, inputs, error);
}

static bool parse_checker_output(struct simd_check_task *task, const process_result *process, GError **error) {
  const char *failure = strstr(process->output, FAILURE_LABEL);
  if (failure) {
    failure += strlen(FAILURE_LABEL);
    task->mismatch = g_strndup(failure, strcspn(failure, "\n"));
    task->component = strstr(failure, ", in lanes: ") ? "lanes" : "map";
    task->component = strstr(failure, ", in names: ") ? "names" : task->component;
    return true;
  }
  const char *line = strstr(process->output, "counts:");
  struct simd_check_counters *counters = &task->counters;
  if (line && has_process_succeeded(process) &&
      /* NOLINTNEXTLINE(cert-err34-c,bugprone-unchecked-string-to-number-conversion): %zu cannot overflow here */
      sscanf(line, COUNTS_FORMAT, &counters->lane_operations, &counters->maps, &counters->names, &counters->skipped) ==
          4)
    return true;
  g_autofree char *cause = describe_process_result(process);
  return set_error(error, "the SIMD checker for %s failed at ISA level %s: %s", task->platform->target->name,
                   task->platform->level->name, cause);
}

bool check_callees(struct simd_check_task *task, GError **error) {
  g_autoptr(scratch_file) library_path = build_callee_library(task, error);
  if (!library_path)
    return false;
  const struct platform *platform = task->platform;
  g_autofree char *checker_path = g_strdup_printf(
      "%s/fuzz/simd_checks/checker-%s", task->registry->options.data_directory, platform->target->architecture);
  g_autofree char *isa = g_strdup_printf("%d", platform->level->isa);
  g_autofree char *sve_bits = g_strdup_printf("%u", platform->level->sve_bits);
  g_autofree char *dialect = g_strdup_printf("%d", task->party->role.dialect);
  g_autofree char *seed = g_strdup_printf("%" PRIu64, task->prng.state);
  const char *arguments[] = {library_path, isa, sve_bits, dialect, seed, nullptr};
  g_auto(process_result) process =
      launch_program(task->registry->context, platform, checker_path, arguments, TASK_TIMEOUT_SECONDS);
  return parse_checker_output(task, &process, error);
}

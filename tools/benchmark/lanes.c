/* Times each lane operation against the scalar reference, at each register width that holds at least 8 lanes. */
#include <string.h>

#include "fuzz/simd_checks/reference.h"
#include "tools/benchmark/benchmark.h"

constexpr size_t VALUE_COUNT = 16;
constexpr size_t MAX_VECTOR_SIZE = 64;

alignas(MAX_VECTOR_SIZE) static uint8_t values[VALUE_COUNT][MAX_VECTOR_SIZE], result[MAX_VECTOR_SIZE];
alignas(MAX_VECTOR_SIZE) static uint32_t sources[MAX_VECTOR_SIZE];

struct workload {
  struct lane_request requests[VALUE_COUNT];
  struct vffi_subgroup *group;
};

#define REPEAT(call)                                                                                                   \
  for (size_t i = 0; i < iteration_count; i++) {                                                                       \
    const void *value = values[i % VALUE_COUNT];                                                                       \
    (call);                                                                                                            \
  }

/* Runs vffi's kernel `iteration_count` times. It is looked up outside the loop, as vffi_lanes.h recommends. */
static void run_engine_loop(const void *context, size_t iteration_count) {
  const struct workload *workload = context;
  const struct vffi_subgroup *group = workload->group;
  struct vffi_lane_functions functions = *vffi_subgroup_functions(group);
  enum lane_task task = workload->requests->task;
  if (task >= TASK_REDUCE) {
    enum vffi_operation operation = workload->requests->operation;
    vffi_scan_function *scan = vffi_subgroup_scan(group, task - TASK_REDUCE, operation);
    REPEAT(scan(group, result, value, operation))
  } else if (task >= TASK_SHUFFLE) {
    functions.shuffle = task == TASK_SHUFFLE ? functions.shuffle : functions.shuffle_xor;
    REPEAT(functions.shuffle(group, result, value, sources))
  } else if (task == TASK_BROADCAST) {
    REPEAT(functions.broadcast(group, result, value, *sources))
  } else if (task == TASK_BALLOT) {
    REPEAT(functions.ballot(group, (uint32_t *)result, value))
  } else {
    functions.any = task == TASK_ANY ? functions.any : functions.all;
    REPEAT(*result = functions.any(group, value))
  }
}

static void run_reference_loop(const void *context, size_t iteration_count) {
  const struct workload *workload = context;
  for (size_t i = 0; i < iteration_count; i++)
    compute_reference_result(&workload->requests[i % VALUE_COUNT], result);
}

/* Fills `values` and `sources` with random lanes. Floating-point lanes are in [1, 2), so no result is subnormal. */
static void fill_input_vectors(const struct lane_type *type, size_t lane_count) {
  static const uint64_t ones[] = {[2] = 0x3c00, [4] = 0x3f800000, [8] = 0x3ff0000000000000};
  for (size_t i = 0; i < VALUE_COUNT * lane_count; i++) {
    uint64_t one = ones[type->size];
    uint64_t lane = type->is_floating ? one | (combine_hash(i, 0) & ((one & -one) - 1) >> 3) : combine_hash(i, 0);
    memcpy(values[i / lane_count] + (i % lane_count * type->size), &lane, type->size);
    sources[i % lane_count] = (uint32_t)(combine_hash(i, 1) % lane_count);
  }
}

static struct row time_lane_request(struct lane_request request) {
  struct workload workload = {
      .group = require_allocation(vffi_subgroup_new(request.type->kind, request.lane_count, nullptr))};
  for (size_t i = 0; i < VALUE_COUNT; i++) {
    request.value = values[i];
    workload.requests[i] = request;
  }
  struct timed_loop loops[] = {{run_engine_loop, &workload, 0}, {run_reference_loop, &workload, 0}};
  uint8_t results[2][MAX_VECTOR_SIZE];
  for (size_t i = 0; i < 2; i++) {
    memset(result, 0, MAX_VECTOR_SIZE);
    loops[i].run(&workload, 1);
    memcpy(results[i], result, MAX_VECTOR_SIZE);
  }
  bool is_scan = request.task >= TASK_REDUCE;
  const char *name =
      format_label("%s%s%s, %zu x %s", task_names[request.task], is_scan ? " " : "",
                   is_scan ? operation_names[request.operation] : "", request.lane_count, request.type->name);
  if (memcmp(results[0], results[1], MAX_VECTOR_SIZE) != 0)
    exit_with_error("the result of '%s' differs from the scalar reference", name);
  time_loops(loops, 2, 0.0015);
  vffi_subgroup_free(workload.group);
  return (struct row){name, "ns", "scalar reference", loops[0].nanoseconds, loops[1].nanoseconds, AT_LEAST, .goal = 2};
}

void time_lanes(struct benchmark *benchmark) {
  size_t max_size = vf_get_cpu_level() >= CPU_AVX2 ? 32 : 16;
  max_size = vf_get_cpu_level() >= CPU_AVX512_VBMI ? MAX_VECTOR_SIZE : max_size;
  for (enum lane_task task = 0; task < LANE_TASK_COUNT; task++) {
    struct row_summary summary = {};
    for (const struct lane_type *type = lane_types; type < lane_types + LANE_TYPE_COUNT; type++) {
      size_t operation_count = type->is_floating ? VFFI_AND : VFFI_XOR + 1;
      for (size_t size = get_max_size(16, 8 * type->size); size <= max_size; size *= 2) {
        fill_input_vectors(type, size / type->size);
        for (size_t i = 0; i < (task >= TASK_REDUCE ? operation_count : 1); i++) {
          struct row row = time_lane_request((struct lane_request){type, size / type->size, task, i, nullptr, sources});
          if (benchmark->reports_all_lanes)
            report_row(row);
          add_summary_row(&summary, row);
        }
      }
    }
    report_row(compute_mean_row(summary, format_label("%s, geometric mean of %zu", task_names[task], summary.count)));
    summary.worst.name = format_label("  at worst: %s", summary.worst.name);
    report_row(summary.worst);
  }
}

#include "fuzz/simd_checks/lane_check.h"

#include <string.h>

#include "engine/introspection.h"

enum lane_distribution { ANY_BITS, NEAR_ONE, NEAR_ZERO, BOUNDARIES, MOSTLY_FALSE, MOSTLY_TRUE, DISTRIBUTION_COUNT };

/* Returns a lane drawn from `distribution`. Integers get floating-point bit patterns, but -7 to 7 for NEAR_ONE. */
static uint64_t generate_lane(struct choice_source *choices, const struct lane_type *type,
                              enum lane_distribution distribution) {
  static const uint8_t fraction_bits[] = {[1] = 3, [2] = 10, [4] = 23, [8] = 52};
  uint64_t sign = (uint64_t)1 << ((8 * type->size) - 1);
  uint64_t unit = (uint64_t)1 << fraction_bits[type->size]; /* the lowest bit of the exponent */
  uint64_t infinity = sign - unit;
  uint64_t one = (infinity >> 1) & infinity;
  uint64_t bits = 0;
  fill_random_bytes(choices, &bits, sizeof bits);
  const uint64_t boundary_values[] = {0, 1, unit - 1, unit, one, infinity - 1, infinity, infinity + 1, ~sign};
  switch (distribution) {
  case NEAR_ONE:
    return type->is_floating ? (bits & sign) | (one - (2 * unit) + (bits % (4 * unit))) : (bits % 15) - 7;
  case NEAR_ZERO:
    return (bits & sign) | (bits % (2 * unit));
  case BOUNDARIES:
    return (bits & sign) ^ (boundary_values[choose_index(choices, COUNT_OF(boundary_values))] & (sign - 1));
  case MOSTLY_FALSE:
    return type->is_floating ? bits & sign : 0;
  case MOSTLY_TRUE:
    return (uint64_t)1 << (bits % ((8 * type->size) - type->is_floating));
  default:
    return bits;
  }
}

static void generate_vector(struct choice_source *choices, const struct lane_request *request, uint8_t *value) {
  enum lane_distribution primary = choose_index(choices, DISTRIBUTION_COUNT);
  enum lane_distribution secondary = choose_index(choices, DISTRIBUTION_COUNT);
  size_t period = choose_bool(choices, 2) ? request->lane_count : 3;
  for (size_t i = 0; i < request->lane_count; i++) {
    uint64_t lane = generate_lane(choices, request->type, choose_bool(choices, period) ? secondary : primary);
    memcpy(value + (i * request->type->size), &lane, request->type->size);
  }
}

/* Fills `sources` with in-range, shifted, constant or random indices; `wide_sources` also gets random upper 32 bits. */
static void generate_source_indices(struct choice_source *choices, size_t lane_count, uint64_t *wide_sources,
                                    uint32_t *sources) {
  size_t pattern = choose_index(choices, 5);
  size_t offset = choose_index(choices, lane_count);
  fill_random_bytes(choices, wide_sources, lane_count * sizeof *wide_sources);
  for (size_t i = 0; i < lane_count; i++) {
    const uint64_t patterns[] = {wide_sources[i] % lane_count, i - offset, i + offset, offset,
                                 wide_sources[i] >> (wide_sources[i] % 64)};
    sources[i] = (uint32_t)patterns[pattern];
    wide_sources[i] = (wide_sources[i] & ~(uint64_t)UINT32_MAX) | sources[i];
  }
}

static size_t get_result_size(const struct lane_request *request) {
  if (request->task <= TASK_BALLOT)
    return request->task == TASK_BALLOT ? 16 : 1;
  return (request->task == TASK_REDUCE ? 1 : request->lane_count) * request->type->size;
}

/* compute_reference_result does not write unspecified lanes, so for a broadcast or shuffle `expected` starts as a copy
 * of `result`. Otherwise it starts as the complement of `result`, so that an unwritten byte is a mismatch. */
static void compare_result_with_reference(const char *producer, const struct lane_request *request,
                                          const uint8_t *result) {
  alignas(VFFI_MAX_VECTOR) uint8_t expected[VFFI_MAX_VECTOR];
  bool is_move = request->task >= TASK_BROADCAST && request->task <= TASK_SHUFFLE_XOR;
  for (size_t i = 0; i < get_result_size(request); i++)
    expected[i] = is_move ? result[i] : (uint8_t)~result[i];
  compute_reference_result(request, expected);
  check_bytes_match_reference(producer, result, expected, get_result_size(request));
}

static bool compute_engine_result(const struct vffi_subgroup *group, const struct lane_request *request, void *result) {
  switch (request->task) {
  case TASK_ANY:
  case TASK_ALL:
    *(bool *)result = (request->task == TASK_ANY ? vffi_any : vffi_all)(group, request->value);
    return true;
  case TASK_BALLOT:
    return vffi_ballot(group, result, request->value);
  case TASK_BROADCAST:
    return vffi_broadcast(group, result, request->value, *request->sources);
  case TASK_SHUFFLE:
    return vffi_shuffle(group, result, request->value, request->sources);
  case TASK_SHUFFLE_XOR:
    return vffi_shuffle_xor(group, result, request->value, request->sources);
  case TASK_REDUCE:
    return vffi_reduce(group, result, request->value, request->operation);
  case TASK_INCLUSIVE:
    return vffi_scan_inclusive(group, result, request->value, request->operation);
  default:
    return vffi_scan_exclusive(group, result, request->value, request->operation);
  }
}

/* Returns `size` bytes that end (if `at_end`) or start at a guard page, so that an out-of-bounds access faults. */
static void *get_guarded_buffer(size_t region_index, bool at_end, size_t size) {
  static struct guarded_region regions[3];
  if (!regions[region_index].begin)
    regions[region_index] = map_guarded_region(VFFI_MAX_VECTOR * sizeof(uint32_t));
  return at_end ? regions[region_index].end - size : regions[region_index].begin;
}

static void check_engine_kernels(struct choice_source *choices, const struct lane_request *request,
                                 enum cpu_level level, bool is_supported) {
  size_t size = request->lane_count * request->type->size;
  bool at_end = !choose_bool(choices, 4);
  bool in_place = request->task > TASK_BALLOT && choose_bool(choices, 4);
  uint8_t *value = get_guarded_buffer(0, at_end, size);
  value += !at_end && choose_bool(choices, 2); /* misaligned */
  uint8_t *result = in_place ? value : get_guarded_buffer(1, at_end, get_result_size(request));
  struct lane_request guarded = *request;
  guarded.value = memcpy(value, request->value, size);
  guarded.sources =
      memcpy(get_guarded_buffer(2, at_end, 4 * request->lane_count), request->sources, 4 * request->lane_count);
  if (!in_place)
    fill_random_bytes(choices, result, get_result_size(request));
  struct vffi_error error;
  struct vffi_subgroup *group = vf_create_subgroup_for_cpu(level, request->type->kind, request->lane_count, &error);
  CHECK(group, "cannot create a subgroup at CPU level %d: %s", level, error.message);
  CHECK(compute_engine_result(group, &guarded, result) == is_supported, "the engine %s operation at CPU level %d",
        is_supported ? "rejects a supported" : "accepts an unsupported", level);
  vffi_subgroup_free(group);
  if (is_supported)
    compare_result_with_reference(level == CPU_BASE ? "the base kernels" : "the AVX kernels", request, result);
}

void check_lane_operation(struct choice_source *choices, const struct lane_type *type, size_t lane_count,
                          lane_callee *callee, const void *context) {
  alignas(VFFI_MAX_VECTOR) uint8_t value[VFFI_MAX_VECTOR];
  uint64_t wide_sources[VFFI_MAX_VECTOR];
  uint32_t sources[VFFI_MAX_VECTOR];
  struct lane_request request = {.type = type, .lane_count = lane_count, .value = value, .sources = sources};
  request.task =
      choose_bool(choices, 2) ? TASK_REDUCE + choose_index(choices, 3) : choose_index(choices, LANE_TASK_COUNT);
  request.operation = choose_index(choices, type->is_floating && !choose_bool(choices, 8) ? VFFI_AND : VFFI_XOR + 1);
  generate_vector(choices, &request, value);
  generate_source_indices(choices, lane_count, wide_sources, sources);
  set_check_context("lanes: %s %s of %zu x %s", task_names[request.task],
                    request.task >= TASK_REDUCE ? operation_names[request.operation] : "operation", lane_count,
                    type->name);
  bool is_supported = request.task >= TASK_REDUCE ? !type->is_floating || request.operation < VFFI_AND
                                                  : request.task != TASK_BALLOT || lane_count <= VFFI_BALLOT_LANES;
  static const enum cpu_level levels[] = {CPU_BASE, CPU_AVX2, CPU_AVX512_VBMI};
  for (size_t i = 0; i < COUNT_OF(levels) && levels[i] <= vf_get_cpu_level(); i++)
    check_engine_kernels(choices, &request, levels[i], is_supported);
  if (callee && is_supported) {
    alignas(VFFI_MAX_VECTOR) uint8_t result[VFFI_MAX_VECTOR];
    fill_random_bytes(choices, result, sizeof result);
    callee(context, &request, wide_sources, result);
    compare_result_with_reference("the compiled callee", &request, result);
  }
}

void check_random_lane_operation(struct choice_source *choices) {
  const struct lane_type *type = &lane_types[choose_index(choices, LANE_TYPE_COUNT)];
  size_t limit = VFFI_MAX_VECTOR / type->size;
  size_t lane_count = choose_bool(choices, 2) ? 1 + choose_index(choices, limit) : limit >> choose_index(choices, 6);
  check_lane_operation(choices, type, lane_count, nullptr, nullptr);
}

/* Generates vector functions for check_map without a compiler. Each is a closure whose result lane i is a hash of the
 * loop-invariant arguments and of lane i of each other argument, or of all their lanes if it is convergent. */
#include <stdio.h>
#include <string.h>

#include "fuzz/simd_checks/map_check.h"

static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
  for (size_t offset = 0; offset < size; offset += 8) {
    uint64_t word = 0;
    memcpy(&word, bytes + offset, get_min_size(size - offset, 8));
    hash = combine_hash(hash, word);
  }
  return hash;
}

static void hash_lanes(const struct mapped_function *mapped, uint8_t *const *values, size_t lane_count) {
  uint64_t shared_hash = 0;
  for (size_t i = 1; i < mapped->value_count; i++)
    if (mapped->values[i].is_invariant || mapped->is_convergent)
      shared_hash = hash_bytes(shared_hash, values[i],
                               mapped->values[i].size * (mapped->values[i].is_invariant ? 1 : lane_count));
  for (size_t lane = 0; lane < lane_count; lane++) {
    uint64_t hash = combine_hash(shared_hash, mapped->is_convergent ? lane : 0);
    for (size_t i = 1; i < mapped->value_count; i++)
      if (!mapped->values[i].is_invariant)
        hash = hash_bytes(hash, values[i] + (lane * mapped->values[i].size), mapped->values[i].size);
    memcpy(values[0] + (lane * mapped->values->size), &hash, mapped->values->size);
  }
}

static void handle_mapped_closure_call(void *result, void *const *args, void *user) {
  struct random_function *function = user;
  const struct mapped_function *mapped = &function->mapped;
  uint8_t joined[MAX_MAPPED_VALUES][MAX_MAPPED_BYTES];
  uint8_t *values[MAX_MAPPED_VALUES] = {result};
  for (size_t i = 1; i < mapped->value_count; i++) {
    struct mapped_value value = mapped->values[i];
    size_t size = value.size * (value.is_invariant ? 1 : mapped->lane_count / function->part_counts[i]);
    values[i] = joined[i];
    for (size_t part = 0; part < function->part_counts[i]; part++)
      memcpy(joined[i] + (part * size), *args++, size);
  }
  const uint8_t *mask = function->mask_bytes ? *args : nullptr;
  for (size_t i = 0; i < function->mask_bytes; i++)
    CHECK(mask[i] == 0xff, "byte %zu of the mask argument is %02x; expected ff", i, mask[i]);
  hash_lanes(mapped, values, mapped->lane_count);
  function->call_count++;
}

struct function_generator {
  struct choice_source *choices;
  struct vffi_types *types;
  struct random_function *function;
  size_t default_lane_size;
  bool is_scalable;
};

static const struct vffi_type *choose_lane_type(const struct function_generator *generator, size_t size) {
  static const enum vffi_kind kinds[][2] = {
      {VFFI_UCHAR, VFFI_SCHAR}, {VFFI_SHORT, VFFI_FLOAT16}, {VFFI_UINT, VFFI_FLOAT}, {VFFI_LLONG, VFFI_DOUBLE}};
  enum vffi_kind kind = kinds[__builtin_ctzl(size) % 4][choose_bool(generator->choices, 2)];
  return vffi_scalar(generator->is_scalable && kind == VFFI_LLONG ? VFFI_LONG : kind);
}

static const struct vffi_type *create_array_struct(struct vffi_types *types, const struct vffi_type *element,
                                                   size_t count) {
  return vffi_struct(types, &(struct vffi_member){.type = vffi_array(types, element, count)}, 1);
}

/* Represents value `value_index` as one vector, a struct of several vectors, or several vector parameters. */
static const struct vffi_type *choose_vector_type(const struct function_generator *generator, size_t value_index) {
  struct choice_source *choices = generator->choices;
  size_t lane_count = generator->function->mapped.lane_count;
  bool has_own_size = !generator->is_scalable && choose_bool(choices, 3);
  size_t size = has_own_size ? 1U << choose_index(choices, 4) : generator->default_lane_size;
  size = get_min_size(size, MAX_MAPPED_BYTES / lane_count);
  generator->function->mapped.values[value_index].size = size;
  if (generator->is_scalable)
    return vffi_scalable(generator->types, choose_lane_type(generator, size), 1);
  size_t part_count = get_min_size(choose_bool(choices, 4) ? 2U << choose_index(choices, 2) : 1, lane_count);
  part_count = get_max_size(part_count, size * lane_count > VFFI_MAX_VECTOR ? 2 : 1);
  const struct vffi_type *part =
      vffi_vector(generator->types, choose_lane_type(generator, size), lane_count / part_count);
  if (part_count > 1 && (!value_index || choose_bool(choices, 2)))
    return create_array_struct(generator->types, part, part_count);
  generator->function->part_counts[value_index] = part_count;
  return part;
}

static const struct vffi_type *choose_invariant_type(const struct function_generator *generator, size_t value_index) {
  size_t size = 1U << choose_index(generator->choices, 4);
  const struct vffi_type *lane = choose_lane_type(generator, size);
  size_t form = choose_index(generator->choices, 4);
  size_t count = form == 2 ? 4 : 1 + (form == 3 ? choose_index(generator->choices, 5) : 0);
  generator->function->mapped.values[value_index] = (struct mapped_value){size * count, true};
  if (form < 2)
    return lane;
  return form == 2 ? vffi_vector(generator->types, lane, count) : create_array_struct(generator->types, lane, count);
}

void generate_vector_function(struct choice_source *choices, struct vffi_types *types, struct vffi_target target,
                              struct random_function *function) {
  struct function_generator generator = {choices, types, function, 1U << choose_index(choices, 4), false};
  generator.is_scalable = target.sve_bits && !choose_bool(choices, 4);
  size_t bytes = choose_bool(choices, 4) ? 8U << choose_index(choices, 6) : 16U << choose_index(choices, 3);
  *function = (struct random_function){
      .mapped = {.name = "a closure",
                 .function.target = target,
                 .lane_count = (generator.is_scalable ? target.sve_bits / 8 : bytes) / generator.default_lane_size,
                 .compute_reference = hash_lanes,
                 .call_count = &function->call_count}};
  struct mapped_function *mapped = &function->mapped;
  mapped->is_convergent = choose_bool(choices, 4);
  mapped->value_count = 1 + choose_index(choices, choose_bool(choices, 3) ? MAX_MAPPED_VALUES : 4);
  const struct vffi_type *result = choose_vector_type(&generator, 0);
  const struct vffi_type *params[VFFI_MAX_MAP_PARAMS];
  size_t count = 0;
  for (size_t i = 1; i < mapped->value_count; i++) {
    function->part_counts[i] = 1;
    const struct vffi_type *type =
        (choose_bool(choices, 4) ? choose_invariant_type : choose_vector_type)(&generator, i);
    if (mapped->values[i].is_invariant && type && type->kind == VFFI_VECTOR)
      mapped->function.invariant |= 1U << count;
    for (size_t part = 0; part < function->part_counts[i]; part++)
      params[count++] = type;
  }
  mapped->function.is_masked = choose_bool(choices, generator.is_scalable ? 2 : 6);
  if (mapped->function.is_masked) {
    function->mask_bytes = generator.is_scalable ? target.sve_bits / 64 : 16;
    params[count++] = generator.is_scalable ? vffi_scalable(types, vffi_scalar(VFFI_BOOL), 1)
                                            : vffi_vector(types, vffi_scalar(VFFI_INT), 4);
  }
  mapped->function.signature = vffi_function(types, result, params, count);
}

static struct vffi_target choose_host_target(struct choice_source *choices) {
  struct vffi_target target = {.dialect = VFFI_DIALECT_GCC + choose_index(choices, 2)};
  do {
    target.abi = choose_bool(choices, 2) ? choose_index(choices, VFFI_X86_64_VECTORCALL + 1) : vffi_host_abi();
    static const enum vffi_isa levels[] = {VFFI_ISA_BASE, VFFI_ISA_AVX, VFFI_ISA_AVX512, VFFI_ISA_SVE};
    target.isa = levels[choose_index(choices, COUNT_OF(levels))];
    target.sve_bits = target.isa == VFFI_ISA_SVE ? vffi_host_sve_bits() : 0;
  } while (!vffi_host_runs(target));
  return target;
}

void check_random_map(struct choice_source *choices, size_t run_count, struct map_counters *counters) {
  struct vffi_types *types = vffi_types_new();
  struct vffi_target target = choose_host_target(choices);
  struct random_function function;
  generate_vector_function(choices, types, target, &function);
  CHECK(function.mapped.function.signature, "cannot build a random signature: %s", vffi_types_error(types)->message);
  struct vffi_plan *plan = vffi_plan_new(function.mapped.function.signature, target, nullptr);
  struct vffi_closure *closure = vffi_closure_new(plan, handle_mapped_closure_call, &function, nullptr);
  char name[80];
  snprintf(name, sizeof name, "a closure (ABI %d, ISA level %d, dialect %d)", target.abi, target.isa, target.dialect);
  function.mapped.name = name;
  function.mapped.function.fn = vffi_closure_fn(closure);
  if (plan)
    check_map(choices, &function.mapped, run_count, counters);
  vffi_closure_free(closure);
  vffi_plan_free(plan);
  vffi_types_free(types);
}

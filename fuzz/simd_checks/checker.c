/* The checker program; see protocol.h. It runs on the target, and compares the results of the compiled callees (called
 * through vffi), of vffi's lane operations and of its strided maps with the scalar implementation in reference.c. */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "engine/introspection.h"
#include "fuzz/simd_checks/lane_check.h"
#include "fuzz/simd_checks/map_check.h"
#include "fuzz/simd_checks/protocol.h"

static constexpr size_t LANE_CHECK_COUNT = 150;
static constexpr size_t MAPS_PER_CALLEE = 2;
static constexpr size_t NESTS_PER_MAP = 6;
static constexpr size_t CLOSURE_MAP_COUNT = 12;

static const char usage[] = "usage: checker LIBRARY ISA SVE_BITS DIALECT SEED\n"
                            "LIBRARY is a shared object; ISA is a vffi_isa and DIALECT a vffi_dialect, in decimal";

enum callee { SCAN, MOVE, VOTE, BALLOT, SUM_UP_TO, SCALE, CALLEE_COUNT };

struct checker {
  void *library;
  struct vffi_target target;
  struct vffi_types *types;
  struct choice_source choices;
  struct map_counters map_counters;
  size_t lane_check_count, variant_count, refused_count;
};

struct group {
  size_t index;
  struct group_shape shape;
  const struct lane_type *type;
  struct vffi_vector_function functions[CALLEE_COUNT];
  struct vffi_plan *plans[CALLEE_COUNT];
};

struct symbol_name {
  char text[32];
};

static struct symbol_name format_symbol_name(size_t group, const char *stem) {
  struct symbol_name name;
  snprintf(name.text, sizeof name.text, "%s_%zu", stem, group);
  return name;
}

static void *find_symbol(const struct checker *checker, const char *symbol) {
  void *address = dlsym(checker->library, symbol);
  CHECK(address, "the callee library has no symbol %s", symbol);
  return address;
}

/* Looks up `callee` (mangled if Clang built it) and creates its plan. Returns false if vffi refuses its signature. */
static bool load_and_plan_callee(struct checker *checker, struct group *group, enum callee callee) {
  static const char *const names[CALLEE_COUNT] = {"scan_lanes",     "move_lanes",      "compute_vote",
                                                  "compute_ballot", "sum_lanes_up_to", "scale_vector"};
  struct vffi_types *types = checker->types;
  const struct vffi_type *lane = vffi_scalar(group->type->kind);
  const struct vffi_type *v =
      group->shape.is_scalable ? vffi_scalable(types, lane, 1) : vffi_vector(types, lane, group->shape.lane_count);
  const struct vffi_type *integer = vffi_scalar(VFFI_INT);
  const struct vffi_type *boolean = vffi_scalar(VFFI_BOOL);
  const struct vffi_type *const values[CALLEE_COUNT][4] = {
      {v, v, integer, integer}, {v, v, vffi_scalar(VFFI_POINTER), integer},
      {boolean, v, boolean},    {vffi_vector(types, vffi_scalar(VFFI_UINT), 4), v},
      {v, v, v, lane},          {v, v, v, lane}};
  const struct vffi_type *const *value_types = values[callee];
  const struct vffi_signature *signature =
      vffi_function(types, *value_types, value_types + 1, 1 + !!value_types[2] + !!value_types[3]);
  struct symbol_name name = format_symbol_name(group->index, names[callee]);
  set_check_context("names: %s for %d x %s", name.text, group->shape.lane_count, group->type->name);
  struct vffi_error error;
  char *mangled = vffi_mangle(name.text, signature, checker->target.abi, VFFI_OVERLOADABLE_C, &error);
  CHECK(mangled, "vffi_mangle failed: %s", error.message);
  const char *symbol = get_dialect_family(checker->target.dialect) == VFFI_DIALECT_CLANG ? mangled : name.text;
  group->functions[callee] = (struct vffi_vector_function){
      .fn = (vffi_fn)find_symbol(checker, symbol), .signature = signature, .target = checker->target};
  free(mangled);
  group->plans[callee] = vffi_plan_new(signature, checker->target, &error);
  CHECK(group->plans[callee] || error.status == VFFI_UNRELIABLE, "vffi_plan_new failed: %s", error.message);
  return group->plans[callee];
}

static void call_compiled_lane_operation(const void *context, const struct lane_request *request,
                                         const uint64_t *sources, void *result) {
  static const enum callee task_callees[LANE_TASK_COUNT] = {VOTE, VOTE, BALLOT, MOVE, MOVE, MOVE, SCAN, SCAN, SCAN};
  const struct group *group = context;
  enum callee callee_index = task_callees[request->task];
  int task = (int)request->task;
  int operation = (int)request->operation;
  bool requires_all = request->task == TASK_ALL;
  void *const second_arguments[] = {
      [SCAN] = &operation, [MOVE] = (void *)&sources, [VOTE] = &requires_all, [BALLOT] = nullptr};
  struct vffi_error error;
  vffi_stub stub = vffi_plan_stub(group->plans[callee_index], &error);
  CHECK(stub, "vffi_plan_stub failed: %s", error.message);
  stub(group->functions[callee_index].fn, result,
       (void *[]){(void *)request->value, second_arguments[callee_index], &task});
}

/* ---- Scalar references for the mapped callees ---- */

static void combine_lanes(const struct lane_type *type, enum vffi_operation operation, const void *a, const void *b,
                          void *result) {
  alignas(8) uint8_t pair[16];
  memcpy(pair, a, type->size);
  memcpy(pair + type->size, b, type->size);
  compute_reference_result(&(struct lane_request){type, 2, TASK_REDUCE, operation, pair, nullptr}, result);
}

static void compute_multiply_add(const struct mapped_function *mapped, uint8_t *const *values, size_t) {
  combine_lanes(mapped->context, VFFI_MUL, values[1], values[3], values[0]);
  combine_lanes(mapped->context, VFFI_ADD, values[0], values[2], values[0]);
}

static void compute_masked_sum(const struct mapped_function *mapped, uint8_t *const *values, size_t lane_count) {
  const struct lane_type *type = mapped->context;
  alignas(8) uint8_t addends[VFFI_MAX_VECTOR] = {};
  for (size_t offset = 0; offset < lane_count * type->size; offset += type->size)
    if (is_lane_less_or_equal(type, values[2] + offset, values[3]))
      memcpy(addends + offset, values[1] + offset, type->size);
  compute_reference_result(&(struct lane_request){type, lane_count, TASK_REDUCE, VFFI_ADD, addends, nullptr}, *values);
  for (size_t i = 1; i < lane_count; i++)
    memcpy(values[0] + (i * type->size), values[0], type->size);
}

static struct mapped_function create_mapped_function(const struct checker *checker, const struct group *group,
                                                     enum callee callee) {
  size_t size = group->type->size;
  return (struct mapped_function){.name = group->type->name,
                                  .function = group->functions[callee],
                                  .is_convergent = callee == SUM_UP_TO,
                                  .lane_count = group->shape.lane_count,
                                  .value_count = 4,
                                  .values = {{size, false}, {size, false}, {size, false}, {size, true}},
                                  .compute_reference = callee == SCALE ? compute_multiply_add : compute_masked_sum,
                                  .context = group->type,
                                  .call_count = find_symbol(checker, "call_count")};
}

static void check_vector_variant(struct checker *checker, const struct group *group, const char *stem) {
  const struct vffi_type *lane = vffi_scalar(group->type->kind);
  struct symbol_name name = format_symbol_name(group->index, stem);
  set_check_context("names: the variants of %s for %s", name.text, group->type->name);
  const struct vffi_signature *signature =
      vffi_function(checker->types, lane, (const struct vffi_type *[]){lane, lane, lane}, 3);
  struct vffi_variant_query query = {
      .name = name.text, .signature = signature, .uniform = 1 << 2, .lookup = dlsym, .library = checker->library};
  const struct vffi_variant *variant = vffi_find_variant(checker->types, &query);
  CHECK(variant, "vffi_find_variant failed: %s", vffi_types_error(checker->types)->message);
  struct mapped_function mapped = create_mapped_function(checker, group, SCALE);
  mapped.name = variant->symbol;
  mapped.function = variant->function;
  mapped.lane_count = variant->lanes;
  mapped.call_count = nullptr;
  check_map(&checker->choices, &mapped, NESTS_PER_MAP, &checker->map_counters);
  checker->variant_count++;
}

static void check_callee_group(struct checker *checker, size_t group_index) {
  struct symbol_name symbol = format_symbol_name(group_index, "shape");
  struct group group = {.index = group_index, .shape = *(const struct group_shape *)find_symbol(checker, symbol.text)};
  group.type = &lane_types[group.shape.type_index];
  bool is_callable = true;
  for (enum callee callee = 0; callee < CALLEE_COUNT; callee++)
    is_callable &= load_and_plan_callee(checker, &group, callee);
  checker->refused_count += !is_callable;
  for (size_t i = 0; is_callable && i < LANE_CHECK_COUNT; i++, checker->lane_check_count++)
    check_lane_operation(&checker->choices, group.type, group.shape.lane_count, call_compiled_lane_operation, &group);
  bool is_mappable = is_callable && is_power_of_two(group.shape.lane_count);
  for (size_t i = 0; is_mappable && i < 2 * MAPS_PER_CALLEE; i++) {
    struct mapped_function mapped = create_mapped_function(checker, &group, i % 2 ? SCALE : SUM_UP_TO);
    check_map(&checker->choices, &mapped, NESTS_PER_MAP, &checker->map_counters);
  }
  if (group.shape.has_variant)
    check_vector_variant(checker, &group, "explicit");
  if (group.shape.has_clones)
    check_vector_variant(checker, &group, "scale_scalar");
  for (enum callee callee = 0; callee < CALLEE_COUNT; callee++)
    vffi_plan_free(group.plans[callee]);
}

static void handle_fatal_signal(int signal_number) {
  fail_check("received signal %d", signal_number); /* NOLINT(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c) */
}

int main(int argc, char **argv) {
  void *library = argc == 6 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (!library) {
    fprintf(stderr, "%s\n", argc == 6 ? dlerror() : usage);
    return 2;
  }
  struct checker checker = {.library = library,
                            .target = {vffi_host_abi(), strtoul(argv[2], nullptr, 10), strtoul(argv[4], nullptr, 10),
                                       (unsigned)strtoul(argv[3], nullptr, 10)},
                            .types = vffi_types_new(),
                            .choices.prng = {strtoull(argv[5], nullptr, 10)}};
  setrlimit(RLIMIT_CORE, &(struct rlimit){});
  signal(SIGSEGV, handle_fatal_signal);
  signal(SIGBUS, handle_fatal_signal);
  signal(SIGILL, handle_fatal_signal);
  for (size_t i = 0; i < GROUP_COUNT; i++)
    check_callee_group(&checker, i);
  /* Random lane operations and maps test the lane types, lane counts and plans that the compiled callees lack. */
  for (size_t i = 0; i < LANE_CHECK_COUNT; i++, checker.lane_check_count++)
    check_random_lane_operation(&checker.choices);
  for (size_t i = 0; i < CLOSURE_MAP_COUNT; i++)
    check_random_map(&checker.choices, NESTS_PER_MAP / 2, &checker.map_counters);
  printf(COUNTS_FORMAT, checker.lane_check_count, checker.map_counters.run_count, checker.variant_count,
         checker.refused_count);
  vffi_types_free(checker.types);
  return 0;
}

/* System V x86-64: assigns registers and stack slots to classified values (psABI 3.2.3). */
#include "engine/abi/llvm_types.h"
#include "engine/abi/x86_64/abis.h"
#include "engine/abi/x86_64/classes.h"
#include "engine/abi/x86_64/llvm_lowering.h"
#include "engine/base/x86_64_registers.h"

constexpr size_t GPR_ARGUMENT_COUNT = 6;
constexpr size_t SSE_ARGUMENT_COUNT = 8;
constexpr uint8_t argument_gprs[GPR_ARGUMENT_COUNT] = {RDI, RSI, RDX, RCX, R8, R9};

struct register_count {
  size_t gprs, vectors;
};

struct placement_state {
  struct placement *placement;
  struct abi_rules *rules;
  enum data_model model;
  struct placed_value *value;
  bool is_named;
  /* Clang chooses between registers and memory by its front end's register count, which ignores how LLVM splits wide
   * vectors. For GCC, `counted` always equals `allocated`. */
  struct register_count counted, allocated;
};

static struct classes classify_value(const struct placement_state *state, const struct vffi_type *type) {
  struct classifier classifier = {state->rules, .is_named = state->is_named};
  return state->rules->family == VFFI_DIALECT_CLANG ? vf_classify_as_clang(classifier, type)
                                                    : vf_classify_as_gcc(classifier, type, 0);
}

/* The number of a value's `value_size` bytes in the register that holds eightbyte `i` and its SSEUP eightbytes. */
static size_t get_register_piece_size(const struct classes *classes, size_t i, size_t value_size) {
  size_t end = i + 1;
  while (end < MAX_EIGHTBYTES && classes->eightbytes[end] == SSEUP)
    end++;
  return get_min_size(8 * end, value_size) - (8 * i);
}

/* Places `size` bytes at `offset` in vector register `number`. It splits a `size` such as 24 or 56, which no
 * instruction can move, and which occurs only in Clang's unions above 16 bytes. */
static void add_vector_piece(struct placement_state *state, size_t offset, size_t size, size_t number) {
  size_t placed_size = size > 16 ? round_down_to_power_of_two(size) : size;
  add_piece(state->placement, state->value, offset, placed_size, IN_VECTOR, number);
  for (; placed_size < size; placed_size += 16)
    add_piece(state->placement, state->value, placed_size, get_min_size(size - placed_size, 16), IN_VECTOR, number)
        ->register_offset = (uint8_t)placed_size;
}

/* The only non-empty scalar or vector in `type` at any depth, or nullptr if there is not exactly one. */
static const struct vffi_type *find_single_leaf(const struct vffi_type *type) {
  if (type->kind == VFFI_ARRAY)
    return type->count == 1 ? find_single_leaf(type->element) : nullptr;
  const struct vffi_type *found = is_record(type) ? nullptr : type;
  for (size_t i = 0; is_record(type) && i < type->count; i++) {
    if (type->members[i].is_padding || is_empty_record(type->members[i].type))
      continue;
    if (found || !find_single_leaf(type->members[i].type))
      return nullptr;
    found = find_single_leaf(type->members[i].type);
  }
  return found;
}

/* Returns the vector in `type` if Clang counts one register for it but LLVM scalarizes it, and otherwise nullptr. */
static const struct vffi_type *find_scalarized_vector(const struct placement_state *state, const struct vffi_type *type,
                                                      const struct classes *classes) {
  const struct vffi_type *vector = classes->eightbytes[1] == SSEUP ? find_single_leaf(type) : nullptr;
  if (!vector || vector->kind != VFFI_VECTOR ||
      get_layout(vector, state->model)->size != get_layout(type, state->model)->size)
    return nullptr;
  bool has_wide_lanes = get_lane_size(vector->element) > (is_floating(vector->element) ? 8 : 16);
  return has_wide_lanes && has_quirk(state->rules, QUIRK_CLANG_WIDE_LANES_SPLIT) ? vector : nullptr;
}

static struct classes apply_coercion(const struct placement_state *state, const struct vffi_type *type,
                                     struct classes classes) {
  if (!is_record(type) || classes.eightbytes[0] == MEMORY)
    return classes;
  return has_quirk(state->rules, QUIRK_CLANG_EIGHTBYTE_COERCED_TO_INTEGER) ? vf_coerce_classes(type, classes) : classes;
}

static void place_result_in_memory(struct placement_state *state) {
  size_t gpr = argument_gprs[state->allocated.gprs++];
  add_piece(state->placement, state->value, 0, state->value->size, IN_GPR, gpr)->by_reference = true;
}

/* Places a `vector` result as LLVM does. Clang does not count the GPR of a hidden result pointer that LLVM adds, so
 * `state->counted` is unchanged. */
static bool place_llvm_vector_result(struct placement_state *state, const struct vffi_type *vector,
                                     struct vffi_error *error) {
  struct llvm_result result = {.placement = state->placement, .rules = state->rules};
  vf_place_llvm_result(&result, vf_legalize_type(vector, 0, state->rules));
  if (!vf_finalize_llvm_result_placement(&result, error))
    return false;
  if (result.has_overflowed)
    place_result_in_memory(state);
  return true;
}

static void place_result_eightbytes(struct placement_state *state, const struct classes *classes) {
  struct register_count used = {};
  for (size_t i = 0; (size_t)8 * i < state->value->size; i++) {
    size_t size = get_register_piece_size(classes, i, state->value->size);
    if (classes->eightbytes[i] == INTEGER)
      add_piece(state->placement, state->value, 8 * i, size, IN_GPR, used.gprs++ ? RDX : RAX);
    else if (classes->eightbytes[i] == SSE)
      add_vector_piece(state, 8 * i, size, used.vectors++);
    else if (classes->eightbytes[i] == X87 || classes->eightbytes[i] == COMPLEX_X87)
      add_piece(state->placement, state->value, 0, X87_VALUE_SIZE, IN_X87, 0);
    if (classes->eightbytes[i] == COMPLEX_X87)
      add_piece(state->placement, state->value, 16, X87_VALUE_SIZE, IN_X87, 1);
  }
}

static bool place_result(struct placement_state *state, const struct vffi_type *type, struct vffi_error *error) {
  if (type->kind == VFFI_VOID || is_omitted_from_memory(state->rules, type))
    return true;
  if (vf_does_gcc_drop_upper_half(type, state->rules))
    return vf_report_error(error, VFFI_UNRELIABLE, "GCC does not reliably return the upper half of %s",
                           vf_get_type_label(type));
  struct classes classes = classify_value(state, type);
  const struct vffi_type *scalarized = find_scalarized_vector(state, type, &classes);
  if (scalarized)
    return place_llvm_vector_result(state, scalarized, error);
  if (classes.eightbytes[0] != MEMORY) {
    classes = apply_coercion(state, type, classes);
    place_result_eightbytes(state, &classes);
  } else if (type->kind == VFFI_VECTOR && has_quirk(state->rules, QUIRK_CLANG_MEMORY_VECTOR_RESULT_IN_PARTS)) {
    return place_llvm_vector_result(state, type, error);
  } else {
    place_result_in_memory(state);
    state->counted.gprs++;
  }
  return true;
}

/* Adds the registers for `classes` to `state->counted`. Returns false if an eightbyte gets no register, in which case
 * the whole argument is passed on the stack (psABI 3.2.3). */
static bool reserve_registers(struct placement_state *state, const struct classes *classes) {
  struct register_count needed = state->counted;
  for (size_t i = 0; i < MAX_EIGHTBYTES; i++) {
    needed.gprs += classes->eightbytes[i] == INTEGER;
    needed.vectors += classes->eightbytes[i] == SSE;
  }
  if (classes->eightbytes[0] == MEMORY || is_x87_class(classes->eightbytes[0]) || needed.gprs > GPR_ARGUMENT_COUNT ||
      needed.vectors > SSE_ARGUMENT_COUNT)
    return false;
  state->counted = needed;
  return true;
}

/* Places `size` bytes at `offset` in a register of `kind` or, if none is free, in a stack slot of register size. */
static void place_llvm_part(struct placement_state *state, enum part_kind kind, size_t offset, size_t size) {
  bool is_sse = kind == PART_FLOAT || kind == PART_VECTOR;
  if (kind == PART_INTEGER && state->allocated.gprs < GPR_ARGUMENT_COUNT) {
    add_piece(state->placement, state->value, offset, size, IN_GPR, argument_gprs[state->allocated.gprs++]);
  } else if (is_sse && state->allocated.vectors < SSE_ARGUMENT_COUNT &&
             (size <= 16 || !state->placement->passes_vector_count ||
              (state->is_named && !has_quirk(state->rules, QUIRK_CLANG_NAMED_WIDE_VECTOR_ON_STACK)))) {
    add_vector_piece(state, offset, size, state->allocated.vectors++);
  } else {
    size_t slot = round_up_to_power_of_two(get_max_size(size, 8));
    add_piece(state->placement, state->value, offset, size, ON_STACK, allocate_stack(state->placement, slot, slot));
  }
}

static void place_llvm_parts(struct placement_state *state, const struct vffi_type *type) {
  struct llvm_parts parts = vf_legalize_type(type, 0, state->rules);
  for (size_t i = 0; i < parts.count; i++)
    place_llvm_part(state, parts.kind, i * parts.size, parts.size);
}

static void place_eightbytes(struct placement_state *state, const struct vffi_type *type,
                             const struct classes *classes) {
  for (size_t i = 0; (size_t)8 * i < state->value->size; i++) {
    size_t size = get_register_piece_size(classes, i, state->value->size);
    if (classes->eightbytes[i] == SSE && state->allocated.vectors == SSE_ARGUMENT_COUNT && size <= 8 &&
        vf_is_coerced_to_vector(type, 8 * i)) /* LLVM widens the coerced vector to 16 bytes */
      add_piece(state->placement, state->value, 8 * i, size, ON_STACK, allocate_stack(state->placement, 16, 16));
    else if (classes->eightbytes[i] == INTEGER || classes->eightbytes[i] == SSE)
      place_llvm_part(state, classes->eightbytes[i] == SSE ? PART_FLOAT : PART_INTEGER, 8 * i, size);
  }
}

static void place_argument_in_memory(struct placement_state *state, const struct vffi_type *type, size_t align) {
  if (is_omitted_from_memory(state->rules, type))
    return;
  size_t size = type->kind == VFFI_VECTOR ? get_vector_store_size(type, state->model) : state->value->size;
  /* LLVM allocates a slot even for a zero-size struct with a flexible array member. */
  size_t slot_size = !size && has_quirk(state->rules, QUIRK_CLANG_FLEXIBLE_ARRAY_IN_MEMORY) ? 8 : round_up(size, 8);
  size_t stack_offset = allocate_stack(state->placement, slot_size, get_max_size(align, 8));
  add_piece(state->placement, state->value, 0, size, ON_STACK, stack_offset);
}

/* Whether Clang passes `type` directly, not `byval`, even if its class is MEMORY or Clang counts no free register. */
static bool is_direct_llvm_value(const struct placement_state *state, const struct vffi_type *type, size_t size) {
  if (type->kind == VFFI_VECTOR)
    return size > 8 && !is_int128(type->element) && can_fit_vector_register(state->rules, size);
  return !is_aggregate(type) && type->kind != VFFI_LONG_DOUBLE && type->kind != VFFI_COMPLEX &&
         type->kind != VFFI_BIT_INT;
}

static void place_argument(struct placement_state *state, const struct vffi_type *type) {
  const struct placed_value *value = state->value;
  struct classes classes = classify_value(state, type);
  if (!state->is_named) /* va_arg uses the number of registers actually allocated */
    state->counted = state->allocated;
  size_t previous_stack_size = state->placement->stack_size;
  bool is_in_registers = (value->size || !has_quirk(state->rules, QUIRK_GCC_ZERO_SIZE_ARGUMENT_ALIGNS_STACK)) &&
                         reserve_registers(state, &classes);
  classes = apply_coercion(state, type, classes);
  /* LLVM never splits a 128-bit integer between a register and the stack, even if Clang has miscounted. */
  bool is_indivisible = is_int128(type);
  if (is_in_registers)
    is_indivisible = (type->kind != VFFI_BIT_INT || type->count == 128) && classes.eightbytes[1] == INTEGER &&
                     vf_find_llvm_scalar(type, state->model, 0).integer_size == 16;
  if (is_indivisible && state->allocated.gprs + 2 > GPR_ARGUMENT_COUNT)
    place_argument_in_memory(state, type, 16);
  else if (is_in_registers && find_scalarized_vector(state, type, &classes))
    place_llvm_parts(state, find_scalarized_vector(state, type, &classes));
  else if (is_in_registers)
    place_eightbytes(state, type, &classes);
  else if (is_direct_llvm_value(state, type, value->size) &&
           has_quirk(state->rules, QUIRK_CLANG_MEMORY_ARGUMENT_IN_FREE_REGISTER))
    place_llvm_parts(state, type);
  else if (state->counted.gprs < GPR_ARGUMENT_COUNT || value->size > 8 || value->passed_align > 8 ||
           !has_quirk(state->rules, QUIRK_CLANG_MEMORY_ARGUMENT_IN_FREE_REGISTER))
    place_argument_in_memory(state, type, value->passed_align);
  else if (value->size) /* Clang counts no free GPR and coerces to an integer, but LLVM may still assign a GPR */
    place_llvm_part(state, PART_INTEGER, 0, value->size);
  /* va_arg may assume the alignment of an aligned typedef, so the stack must have at least `value->align`. */
  if (!state->is_named && state->placement->stack_size > previous_stack_size)
    state->placement->stack_align = (uint32_t)get_max_size(state->placement->stack_align, value->align);
}

static bool place_signature(const struct vffi_signature *signature, struct abi_rules *rules,
                            struct placement *placement, struct vffi_error *error) {
  struct placement_state state = {placement, rules, rules->model, placement->values, .is_named = true};
  placement->passes_vector_count = signature->variadic;
  if (!place_result(&state, signature->result, error))
    return false;
  for (size_t i = 0; i < signature->count; i++) {
    state.value++;
    state.is_named = i < signature->named_count;
    place_argument(&state, signature->params[i]);
  }
  placement->vector_register_count = (uint32_t)state.allocated.vectors;
  return true;
}

/* The psABI does not require extending narrow integers to 32 bits, but Clang's callees rely on the extension. */
const struct abi vf_x86_64_sysv = {.name = "x86_64-sysv",
                                   .id = VFFI_X86_64_SYSV,
                                   .missing_features = NOT_ON_X86_64 & ~VFFI_DECLARED_SYSV_ABI,
                                   .has_family_classifiers = true,
                                   .extends_integers = true,
                                   .place = place_signature};

/* AAPCS64 "Parameter passing" and "Result return", and Apple's variant. Comments cite the AAPCS64 rules by number. */
#include "engine/abi/aarch64/abis.h"
#include "engine/abi/homogeneous.h"
#include "engine/abi/llvm_types.h"

constexpr size_t ARGUMENT_REGISTER_COUNT = 8; /* in each of the X and V register files */
constexpr size_t PREDICATE_ARGUMENT_COUNT = 4;
constexpr unsigned INDIRECT_RESULT_REGISTER = 8;
constexpr unsigned NOT_ON_AARCH64 = DECLARED_CONVENTIONS & ~VFFI_DECLARED_VECTOR_PCS;

struct placement_state {
  struct placement *placement;
  struct abi_rules *rules;
  enum data_model model;
  size_t next_x, next_v, next_p; /* NGRN, NSRN and NPRN */
  struct placed_value *value;
  bool is_named;
  bool uses_apple_rules; /* false under aarch64_vector_pcs, where LLVM applies AAPCS64 on Apple too */
  /* LLVM has separate -O0 and optimizing instruction selectors, but uses only one for a signature with an SVE type. */
  bool has_two_selectors, has_selector_mismatch;
  size_t unoptimized_stack_size;
  size_t miscounted_v; /* V registers that Clang has counted for vectors that LLVM put in X registers */
  size_t uncounted_v;  /* the V register that GCC has used without advancing NSRN, or 0 */
  bool has_overflowed; /* the result needs more X registers than are available */
};

static bool is_apple_model(const struct placement_state *state) {
  return state->model == MODEL_APPLE;
}

static bool is_wide_integer_vector(const struct vffi_type *type) {
  return type->kind == VFFI_VECTOR && get_lane_size(type->element) == 16 && !is_floating(type->element);
}

/* The type whose machine mode GCC gives to `type`: a member or element of the same size, or else `type` itself. */
static const struct vffi_type *get_mode_type(const struct vffi_type *type, enum data_model model) {
  size_t size = get_layout(type, model)->size;
  if (type->kind == VFFI_ARRAY)
    return type->count == 1 ? get_mode_type(type->element, model) : type;
  for (size_t i = 0; type->kind == VFFI_STRUCT && !get_type_impl(type)->has_flexible_member && i < type->count; i++)
    if (!type->members[i].is_bit_field && get_layout(type->members[i].type, model)->size == size)
      return get_mode_type(type->members[i].type, model);
  return type;
}

/* Among single-lane vectors, GCC has a machine mode only for double and, in some versions, 64-bit integers. */
static bool has_vector_register_mode(const struct placement_state *state, const struct vffi_type *type) {
  if (type->kind != VFFI_VECTOR)
    return type->kind == VFFI_COMPLEX;
  return type->count > 1 || type->element->kind == VFFI_DOUBLE ||
         (get_lane_size(type->element) == 8 && has_quirk(state->rules, QUIRK_GCC_ONE_INT64_LANE_HAS_MODE));
}

static bool is_homogeneous_aggregate(const struct placement_state *state, const struct vffi_type *type,
                                     struct homogeneous_aggregate *aggregate) {
  if (type->kind == VFFI_BF16) {
    *aggregate = (struct homogeneous_aggregate){type, 2, 1};
    return true;
  }
  const struct vffi_type *mode = get_mode_type(type, state->model);
  bool is_mode_used = mode != type && has_vector_register_mode(state, mode) &&
                      has_quirk(state->rules, QUIRK_GCC_HOMOGENEOUS_BY_MACHINE_MODE);
  return vf_is_homogeneous_aggregate(is_mode_used ? mode : type, state->rules, aggregate);
}

/* AAPCS64 B.6: the natural alignment of a composite `type` is the largest alignment of its members. */
static size_t get_natural_align(const struct placement_state *state, const struct vffi_type *type) {
  const struct layout *layout = get_layout(get_underlying_type(type), state->model);
  size_t align = is_apple_model(state) ? layout->align : layout->member_align;
  for (size_t i = 0; is_record(type) && i < type->count; i++) {
    size_t type_align = get_layout(type->members[i].type, state->model)->align;
    if (type->members[i].is_bit_field && type_align > align &&
        has_quirk(state->rules, QUIRK_GCC_PACKED_BIT_FIELD_ALIGNS_ARGUMENT))
      align = type_align;
  }
  return align;
}

/* A stack slot is aligned to `align`, and its size is a multiple of `unit`. */
struct stack_slot {
  size_t align, unit;
};

static size_t get_slot_align(struct stack_slot slot) {
  return get_max_size(get_min_size(slot.align, 16), slot.unit);
}

/* AAPCS64 C.4-C.6, C.14-C.17: places `size` bytes in `slot`. `unoptimized` is the slot that Clang uses at -O0. */
static void place_value_on_stack(struct placement_state *state, size_t size, struct stack_slot slot,
                                 struct stack_slot unoptimized) {
  size_t stack_offset = allocate_stack(state->placement, round_up(size, slot.unit), get_slot_align(slot));
  state->unoptimized_stack_size = round_up(state->unoptimized_stack_size, get_slot_align(unoptimized));
  state->has_selector_mismatch |= state->unoptimized_stack_size != stack_offset &&
                                  has_quirk(state->rules, QUIRK_CLANG_HFA_ALIGNMENT_BY_OPTIMIZATION);
  state->unoptimized_stack_size += round_up(size, unoptimized.unit);
  size_t value_align = get_max_size(state->value->align, state->value->passed_align);
  if (!state->is_named) /* va_arg may align the absolute address instead of the offset */
    state->placement->stack_align = (uint32_t)get_max_size(state->placement->stack_align, value_align);
  add_piece(state->placement, state->value, 0, size, ON_STACK, stack_offset);
}

/* The granularity of a stack slot's size. Apple packs a named argument at `packed_align`; all other slots use 8. */
static size_t get_stack_unit(const struct placement_state *state, size_t packed_align) {
  return state->uses_apple_rules && state->is_named ? packed_align : 8;
}

/* Whether `count` registers from index `next` are available. Apple passes every variadic argument on the stack. */
static bool has_free_registers(const struct placement_state *state, size_t next, size_t count) {
  return next + count <= ARGUMENT_REGISTER_COUNT && (state->is_named || !state->uses_apple_rules);
}

/* AAPCS64 C.1-C.3: `aggregate` takes consecutive V registers; if too few are free, no later argument gets one. */
static void place_homogeneous_aggregate(struct placement_state *state, const struct vffi_type *type,
                                        const struct homogeneous_aggregate *aggregate) {
  size_t member_size = aggregate->member_size;
  if (has_free_registers(state, state->next_v, aggregate->member_count)) {
    for (size_t i = 0; i < aggregate->member_count; i++)
      add_piece(state->placement, state->value, i * member_size, member_size, IN_VECTOR, state->next_v++);
    return;
  }
  state->next_v = ARGUMENT_REGISTER_COUNT;
  struct stack_slot scalar = {member_size, get_stack_unit(state, member_size)};
  struct stack_slot slot = {get_natural_align(state, type), 8};
  if (is_apple_model(state) && state->is_named)
    slot = type == aggregate->first_member ? scalar : (struct stack_slot){member_size, member_size};
  else if (is_apple_model(state) && type != aggregate->first_member) /* matches the alignment that va_arg assumes */
    slot.align = get_min_size(slot.align, state->value->align);
  /* At -O0, Clang places a single-member aggregate as that member. */
  place_value_on_stack(state, state->value->size, slot,
                       aggregate->member_count == 1 && state->is_named ? scalar : slot);
}

/* AAPCS64 C.9, C.11-C.13: `size` bytes take consecutive X registers; if too few are free, no later argument gets one.
 * `align` is the alignment on the stack, and `packed_align` is the stack slot granularity under Apple's rules. */
static void place_value_in_gprs(struct placement_state *state, size_t size, size_t align, size_t packed_align) {
  if (!has_free_registers(state, state->next_x, (size + 7) / 8)) {
    state->next_x = ARGUMENT_REGISTER_COUNT;
    struct stack_slot slot = {align, get_stack_unit(state, packed_align)};
    place_value_on_stack(state, size, slot, slot);
    return;
  }
  for (size_t offset = 0; offset < size; offset += 8)
    add_piece(state->placement, state->value, offset, get_min_size(size - offset, 8), IN_GPR, state->next_x++);
}

/* AAPCS64 B.4: a composite above 16 bytes is replaced by a pointer to a copy. GCC and Clang do so for vectors too. */
static void place_value_by_reference(struct placement_state *state) {
  place_value_in_gprs(state, 8, 8, 8);
  state->value->pieces[0].size = state->value->size;
  state->value->pieces[0].by_reference = true;
}

/* AAPCS64 C.7, C.8: a named SVE value takes Z or P registers if enough are free, or else is passed by reference. */
static void place_sve_value(struct placement_state *state, const struct vffi_type *type) {
  bool uses_p_registers = is_sve_predicate(type);
  size_t *next = uses_p_registers ? &state->next_p : &state->next_v;
  size_t size = state->value->size / type->count;
  size_t limit = uses_p_registers ? PREDICATE_ARGUMENT_COUNT : ARGUMENT_REGISTER_COUNT;
  /* A tuple must fit by Clang's register count, which includes `miscounted_v`; a single vector by LLVM's count. */
  if (!state->is_named || *next + (type->count > 1 ? state->miscounted_v : 0) + type->count > limit) {
    place_value_by_reference(state);
    return;
  }
  state->placement->preserved = PRESERVE_SVE;
  for (size_t i = 0; i < type->count; i++)
    add_piece(state->placement, state->value, i * size, size, uses_p_registers ? IN_PREDICATE : IN_SCALABLE, (*next)++);
}

/* The size of the integer to which Clang and LLVM coerce `type`, whose own `size` is at most 16 bytes. */
static size_t get_coerced_size(const struct vffi_type *type, size_t size) {
  bool has_padding_bits = type->kind == VFFI_BIT_INT && type->count > 1 && type->count != 8 * size;
  if (is_record(type))
    return 8;
  return type->kind == VFFI_VECTOR || has_padding_bits ? get_max_size(size, 4) : size;
}

static void place_value(struct placement_state *state, const struct vffi_type *type) {
  struct homogeneous_aggregate aggregate;
  size_t size = state->value->size;
  if (!size || (is_empty_record(type) && has_quirk(state->rules, QUIRK_CLANG_EMPTY_VALUE_OMITTED)))
    return;
  if (type->kind == VFFI_SCALABLE) {
    place_sve_value(state, type);
  } else if (is_homogeneous_aggregate(state, type, &aggregate)) {
    place_homogeneous_aggregate(state, type, &aggregate);
  } else if (size > 16) {
    place_value_by_reference(state);
  } else {
    size_t align = get_natural_align(state, type);
    if (align == 16 && size > 8 && !state->uses_apple_rules) /* AAPCS64 C.10 */
      state->next_x = round_up(state->next_x, 2);
    place_value_in_gprs(state, size, align, get_coerced_size(type, size));
  }
}

/* Clang lowers an HVA to an array of its first member, and LLVM treats 1 x __int128 as an integer. LLVM's -O0 and
 * optimizing instruction selectors then differ on a one-member HVA's alignment, and if too few X registers are free. */
static void place_llvm_int128_array(struct placement_state *state, const struct vffi_type *type) {
  bool has_registers = state->next_x + (state->value->size / 8) <= ARGUMENT_REGISTER_COUNT;
  size_t align = is_apple_model(state) ? 16 : get_natural_align(state, type);
  if (state->value->size > 16)
    state->has_selector_mismatch |= !has_registers;
  else
    state->has_selector_mismatch |=
        has_registers ? state->next_x % 2 && !state->uses_apple_rules : align < 16 && state->placement->stack_size % 16;
  state->miscounted_v += state->value->size / 16;
  place_value_in_gprs(state, state->value->size, align, 8);
}

/* GCC passes a vector of one long double in two D registers, but advances NSRN (`state->next_v`) by only one. */
static void place_gcc_quad_vector(struct placement_state *state) {
  add_piece(state->placement, state->value, 0, 8, IN_VECTOR, state->next_v++);
  add_piece(state->placement, state->value, 8, 8, IN_VECTOR, state->next_v);
  state->uncounted_v = state->next_v;
}

static bool has_register_conflict(const struct placement_state *state) {
  const struct piece *first = state->value->pieces;
  return state->uncounted_v == ARGUMENT_REGISTER_COUNT ||
         (state->uncounted_v && state->value->piece_count && first->register_or_offset == state->uncounted_v &&
          (first->location == IN_VECTOR || first->location == IN_SCALABLE));
}

static bool place_argument(struct placement_state *state, const struct vffi_type *type, struct vffi_error *error) {
  struct homogeneous_aggregate aggregate;
  /* GCC has no register class for a floating-point vector below 8 bytes, so AAPCS64 C.13 marks all X registers used. */
  if (type->kind == VFFI_VECTOR && state->value->size < 8 && is_floating(type->element) &&
      has_quirk(state->rules, QUIRK_GCC_SMALL_FLOAT_VECTOR_ON_STACK))
    state->next_x = ARGUMENT_REGISTER_COUNT;
  if (state->is_named && is_record(type) && type->features & VFFI_HAS_VECTOR &&
      is_homogeneous_aggregate(state, type, &aggregate) && is_wide_integer_vector(aggregate.first_member) &&
      has_quirk(state->rules, QUIRK_CLANG_INT128_HVA_IN_GPRS))
    place_llvm_int128_array(state, type);
  else if (state->is_named && is_single_float_vector(type) && state->value->size == 16 &&
           state->next_v < ARGUMENT_REGISTER_COUNT && !state->uncounted_v &&
           has_quirk(state->rules, QUIRK_GCC_QUAD_VECTOR_IN_TWO_REGISTERS))
    place_gcc_quad_vector(state);
  else
    place_value(state, type);
  if (state->has_two_selectors && state->has_selector_mismatch)
    return vf_report_error(error, VFFI_UNRELIABLE, "Clang's placement of argument %td (%s) depends on its -O level",
                           state->value - state->placement->values, vf_get_type_label(type));
  return !has_register_conflict(state) ||
         vf_report_error(
             error, VFFI_UNRELIABLE,
             "GCC passes the upper half of a 16-byte single-lane vector in an unavailable V register: v%zu %s",
             state->uncounted_v,
             state->uncounted_v == ARGUMENT_REGISTER_COUNT ? "is not an argument register"
                                                           : "also holds a later argument");
}

/* AAPCS64 does not define vectors below 8 bytes. Clang returns `vector` uncoerced, so LLVM's legalization applies. */
static void place_llvm_small_vector_result(struct placement_state *state, const struct vffi_type *vector) {
  size_t lane_stride = get_lane_stride(vector, state->model);
  if (is_floating(vector->element)) {
    add_piece(state->placement, state->value, 0, state->value->size, IN_VECTOR, 0);
    return;
  }
  for (size_t i = 0; i < vector->count; i++) {
    if (vector->count == 3)
      add_piece(state->placement, state->value, i * lane_stride, lane_stride, IN_GPR, i);
    else /* LLVM promotes the lanes until they fill d0 */
      add_piece(state->placement, state->value, i * lane_stride, lane_stride, IN_VECTOR, 0)->register_offset =
          (uint8_t)(i * 8 / vector->count);
  }
}

/* A member_visitor for an HVA result. LLVM returns `member` by its own type, so 1 x __int128 uses X registers. */
static void place_llvm_result_member(void *context, const struct vffi_type *member, size_t offset, size_t size) {
  struct placement_state *state = context;
  if (member && !is_wide_integer_vector(member) && !is_integer(member)) {
    add_piece(state->placement, state->value, offset, size, IN_VECTOR, state->next_v++);
    return;
  }
  size_t part_size = member ? get_min_size(size, 8) : 1;
  if (member && size == 16)
    state->next_x = round_up(state->next_x, 2);
  state->has_overflowed |= state->next_x + (size / part_size) > ARGUMENT_REGISTER_COUNT;
  for (size_t part_offset = 0; part_offset < size && !state->has_overflowed; part_offset += part_size)
    add_piece(state->placement, state->value, offset + part_offset, part_size, IN_GPR, state->next_x++);
}

/* The result gets the registers that a first argument of `type` would get; otherwise x8 points to its buffer. `state`
 * is a copy, so the arguments start with all registers free. */
static void place_result(struct placement_state state, const struct vffi_type *type) {
  struct homogeneous_aggregate aggregate;
  if (type->kind == VFFI_VECTOR && state.value->size < 8 &&
      has_quirk(state.rules, QUIRK_CLANG_SMALL_VECTOR_RESULT_WIDENED))
    place_llvm_small_vector_result(&state, type);
  else if ((is_record(type) || type->kind == VFFI_VECTOR) && is_homogeneous_aggregate(&state, type, &aggregate) &&
           has_quirk(state.rules, QUIRK_CLANG_HVA_RESULT_BY_MEMBER_TYPE))
    vf_visit_llvm_members(type, state.model, 0, place_llvm_result_member, &state);
  else
    place_value(&state, type);
  if (state.has_overflowed) {
    state.value->piece_count = 0;
    state.next_x = 0;
    place_value_by_reference(&state);
  }
  if (is_by_reference(state.value))
    state.value->pieces[0].register_or_offset = INDIRECT_RESULT_REGISTER;
}

static bool place_signature(const struct vffi_signature *signature, struct abi_rules *rules,
                            struct placement *placement, struct vffi_error *error) {
  struct placement_state state = {placement, rules, rules->model, .value = placement->values, .is_named = true};
  state.has_two_selectors = !(signature->features & VFFI_HAS_SCALABLE);
  if (signature->features & VFFI_DECLARED_VECTOR_PCS)
    placement->preserved = PRESERVE_VECTOR_PCS;
  else
    state.uses_apple_rules = is_apple_model(&state);
  place_result(state, signature->result);
  for (size_t i = 0; i < signature->count; i++) {
    state.value++;
    state.is_named = i < signature->named_count;
    if (!place_argument(&state, signature->params[i], error))
      return false;
  }
  return true;
}

const struct abi vf_aarch64_aapcs64 = {.name = "aarch64-aapcs64",
                                       .id = VFFI_AARCH64_AAPCS64,
                                       .missing_features = NOT_ON_AARCH64,
                                       .place = place_signature};

const struct abi vf_aarch64_apple = {.name = "aarch64-apple",
                                     .id = VFFI_AARCH64_APPLE,
                                     .missing_features = NOT_ON_AARCH64 | VFFI_HAS_FLOAT128 | VFFI_HAS_SCALABLE,
                                     .extends_integers = true,
                                     .place = place_signature};

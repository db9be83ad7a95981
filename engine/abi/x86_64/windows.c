/* The Microsoft x64 calling convention and its extension __vectorcall. An argument's position selects its register, and
 * a value whose size is not 1, 2, 4 or 8 bytes is passed by reference. */
#include "engine/abi/homogeneous.h"
#include "engine/abi/llvm_types.h"
#include "engine/abi/x86_64/abis.h"
#include "engine/abi/x86_64/llvm_lowering.h"
#include "engine/base/x86_64_registers.h"

constexpr size_t GPR_ARGUMENT_COUNT = 4;
constexpr size_t VECTORCALL_VECTOR_COUNT = 6;
constexpr size_t SHADOW_SPACE_SIZE = 32;
constexpr unsigned UNASSIGNED = 0xff; /* the register of an HVA member before assign_hva_registers */
constexpr uint8_t argument_gprs[GPR_ARGUMENT_COUNT] = {RCX, RDX, R8, R9};

struct placement_state {
  struct placement *placement;
  struct abi_rules *rules;
  bool is_vectorcall, is_variadic;
  bool has_integer_in_hva;
  size_t position;
  unsigned used_vector_mask;
  struct placed_value *value;
};

static bool can_fit_gpr(size_t size) {
  return size <= 8 && is_power_of_two(size);
}

static struct piece *place_integer_piece(struct placement_state *state, size_t offset, size_t size) {
  size_t position = state->position++;
  if (position < GPR_ARGUMENT_COUNT)
    return add_piece(state->placement, state->value, offset, size, IN_GPR, argument_gprs[position]);
  return add_piece(state->placement, state->value, offset, size, ON_STACK, allocate_stack(state->placement, 8, 8));
}

static void place_piece_by_reference(struct placement_state *state, size_t offset, size_t size) {
  place_integer_piece(state, offset, size)->by_reference = true;
}

/* Consumes and returns the next argument position. vectorcall's fifth and sixth positions also take a stack slot. */
static size_t allocate_vector_position(struct placement_state *state) {
  if (state->position >= GPR_ARGUMENT_COUNT && state->position < VECTORCALL_VECTOR_COUNT)
    allocate_stack(state->placement, 8, 8);
  return state->position++;
}

static void place_piece_in_vector_register(struct placement_state *state, size_t offset, size_t size) {
  state->used_vector_mask |= 1U << state->position;
  add_piece(state->placement, state->value, offset, size, IN_VECTOR, allocate_vector_position(state));
}

/* Places `size` bytes at `offset` of a floating-point argument. A variadic call passes them in both a GPR and an xmm
 * register, and va_arg reads the GPR. `is_named` is false for an argument after `...`. */
static void place_floating_piece(struct placement_state *state, size_t offset, size_t size, bool is_named) {
  size_t position = state->position;
  if (position >= (state->is_vectorcall ? VECTORCALL_VECTOR_COUNT : GPR_ARGUMENT_COUNT)) {
    place_integer_piece(state, offset, size);
  } else if (is_named) {
    place_piece_in_vector_register(state, offset, size);
    if (state->is_variadic)
      add_piece(state->placement, state->value, offset, size, IN_GPR, argument_gprs[position])->is_duplicate = true;
  } else {
    place_integer_piece(state, offset, size);
    add_piece(state->placement, state->value, offset, size, IN_VECTOR, position)->is_duplicate = true;
  }
}

static void place_llvm_parts(struct placement_state *state, struct llvm_parts parts, bool is_named) {
  for (size_t i = 0; i < parts.count; i++) {
    size_t offset = parts.offset + (i * parts.size);
    if (parts.kind == PART_INTEGER)
      place_integer_piece(state, offset, parts.size);
    else if (parts.kind == PART_FLOAT && parts.size <= 8)
      place_floating_piece(state, offset, parts.size, is_named);
    else if (state->is_vectorcall && state->position < VECTORCALL_VECTOR_COUNT)
      place_piece_in_vector_register(state, offset, parts.size);
    else
      place_piece_by_reference(state, offset, parts.size);
  }
}

/* A null `member` is `size` bytes of padding, which LLVM represents as an array of bytes. */
static struct llvm_parts legalize_member(struct abi_rules *rules, const struct vffi_type *member, size_t offset,
                                         size_t size) {
  return member ? vf_legalize_type(member, offset, rules) : (struct llvm_parts){PART_INTEGER, offset, 1, size};
}

/* Whether `type` uses an xmm register. Microsoft lists float and double; without quirks, 16-bit floats do too. */
static bool is_xmm_scalar(const struct placement_state *state, const struct vffi_type *type) {
  if (type->kind == VFFI_FLOAT16)
    return !has_quirk(state->rules, QUIRK_GCC_WIN64_FLOAT16_IN_GPR);
  if (type->kind == VFFI_BF16)
    return !has_quirk(state->rules, QUIRK_GCC_WIN64_BF16_IN_GPR);
  return is_floating(type) && state->value->size <= 8;
}

/* Whether Clang passes `type` directly to LLVM, regardless of its size. */
static bool is_direct_llvm_value(const struct placement_state *state, const struct vffi_type *type) {
  if (type->kind == VFFI_VECTOR)
    return state->is_vectorcall || has_quirk(state->rules, QUIRK_CLANG_WIN64_VECTOR_IN_PARTS);
  return is_x87(type, state->rules->model) && has_quirk(state->rules, QUIRK_CLANG_WIN64_LONG_DOUBLE_RESULT_IN_ST0);
}

static bool is_passed_as_integer(const struct placement_state *state, const struct vffi_type *type) {
  return can_fit_gpr(state->value->size) &&
         !(get_type_impl(type)->has_flexible_member && has_quirk(state->rules, QUIRK_CLANG_FLEXIBLE_ARRAY_IN_MEMORY));
}

static bool is_vector_passed_in_memory(const struct placement_state *state, const struct vffi_type *type) {
  return is_single_float_vector(type) && has_quirk(state->rules, QUIRK_GCC_ONE_FLOAT_LANE_IN_MEMORY);
}

static void place_argument(struct placement_state *state, const struct vffi_type *type, bool is_named) {
  /* va_arg reads a value by reference unless it has 1, 2, 4 or 8 bytes, even if Clang passes its type directly. */
  bool is_read_by_reference = !is_named && !can_fit_gpr(state->value->size);
  if (is_direct_llvm_value(state, type) && !is_read_by_reference)
    place_llvm_parts(state, vf_legalize_type(type, 0, state->rules), is_named);
  else if (is_xmm_scalar(state, type))
    place_floating_piece(state, 0, state->value->size, is_named);
  else if (!is_passed_as_integer(state, type) || is_vector_passed_in_memory(state, type))
    place_piece_by_reference(state, 0, state->value->size);
  else if (state->position < GPR_ARGUMENT_COUNT || !is_omitted_from_memory(state->rules, type))
    place_integer_piece(state, 0, state->value->size);
}

static bool is_hva(const struct placement_state *state, const struct vffi_type *type,
                   struct homogeneous_aggregate *aggregate) {
  return state->is_vectorcall && (is_record(type) || type->kind == VFFI_COMPLEX) &&
         vf_is_homogeneous_aggregate(type, state->rules, aggregate);
}

static void place_hva_result_member(void *result, const struct vffi_type *member, size_t offset, size_t size) {
  vf_place_llvm_result(result, legalize_member(((struct llvm_result *)result)->rules, member, offset, size));
}

static bool is_returned_in_xmm0(const struct placement_state *state, const struct vffi_type *type) {
  if (type->kind == VFFI_VECTOR)
    return state->value->size == 16 && !is_vector_passed_in_memory(state, type) &&
           !(type->element->kind == VFFI_ENUM && has_quirk(state->rules, QUIRK_GCC_WIN64_ENUM_VECTOR_RESULT_IN_MEMORY));
  if (type->kind == VFFI_BIT_INT)
    return state->value->size == 16 && has_quirk(state->rules, QUIRK_GCC_WIN64_BIT_INT_RESULT_IN_XMM0);
  if (type->kind == VFFI_FLOAT128)
    return has_quirk(state->rules, QUIRK_CLANG_WIN64_FLOAT128_RESULT_IN_XMM0);
  return is_xmm_scalar(state, type) || is_int128(type);
}

static bool place_result(struct placement_state *state, const struct vffi_type *type, struct vffi_error *error) {
  struct llvm_result result = {.placement = state->placement, .rules = state->rules};
  struct homogeneous_aggregate aggregate;
  if (type->kind == VFFI_VOID || is_omitted_from_memory(state->rules, type))
    return true;
  if (is_hva(state, type, &aggregate))
    vf_visit_llvm_members(type, state->rules->model, 0, place_hva_result_member, &result);
  else if (is_direct_llvm_value(state, type))
    vf_place_llvm_result(&result, vf_legalize_type(type, 0, state->rules));
  else if (is_returned_in_xmm0(state, type))
    add_piece(state->placement, state->value, 0, state->value->size, IN_VECTOR, 0);
  else if (is_passed_as_integer(state, type))
    add_piece(state->placement, state->value, 0, state->value->size, IN_GPR, RAX);
  if (!vf_finalize_llvm_result_placement(&result, error))
    return false;
  if (!state->value->piece_count)
    place_piece_by_reference(state, 0, state->value->size);
  return true;
}

/* A member_visitor for an HVA argument, which consumes one argument position for each register of its first member.
 * assign_hva_registers assigns its registers after those of all other arguments. */
static void place_hva_member(void *context, const struct vffi_type *member, size_t offset, size_t size) {
  struct placement_state *state = context;
  struct llvm_parts parts = legalize_member(state->rules, member, offset, size);
  if (parts.kind == PART_INTEGER) {
    state->has_integer_in_hva |= has_quirk(state->rules, QUIRK_CLANG_HVA_WITH_INTEGER_PARTS);
    parts = (struct llvm_parts){PART_VECTOR, offset, size, 1};
  }
  for (size_t i = 0; !offset && i < parts.count; i++)
    allocate_vector_position(state);
  for (size_t i = 0; i < parts.count; i++)
    add_piece(state->placement, state->value, offset + (i * parts.size), parts.size, IN_VECTOR, UNASSIGNED);
}

static bool assign_hva_registers(struct placement_state *state, const struct vffi_signature *signature,
                                 struct vffi_error *error) {
  for (size_t i = 1; i <= signature->count; i++) {
    struct placed_value *value = &state->placement->values[i];
    for (size_t k = 0; k < value->piece_count; k++) {
      struct piece *piece = &value->pieces[k];
      if (piece->location != IN_VECTOR || piece->register_or_offset != UNASSIGNED)
        continue;
      piece->register_or_offset = __builtin_ctz(~state->used_vector_mask);
      state->used_vector_mask |= 1U << piece->register_or_offset;
      if (piece->register_or_offset >= VECTORCALL_VECTOR_COUNT &&
          has_quirk(state->rules, QUIRK_CLANG_HVA_REGISTERS_MISCOUNTED))
        return vf_report_error(error, VFFI_UNRELIABLE,
                               "Clang assigns argument %zu (%s) a vector register that is in use", i,
                               vf_get_type_label(get_value_type(signature, i)));
    }
  }
  return true;
}

/* Clang's count of the registers that are free for HVAs: 6, minus the number of floating-point values and vectors of 16
 * to 64 bytes among the first six arguments. */
static size_t count_hva_registers(const struct vffi_signature *signature, struct abi_rules *rules) {
  size_t free_count = VECTORCALL_VECTOR_COUNT;
  struct homogeneous_aggregate aggregate;
  for (size_t i = 0; i < get_min_size(signature->count, VECTORCALL_VECTOR_COUNT); i++) {
    const struct vffi_type *type = signature->params[i];
    free_count -=
        (is_floating(type) || type->kind == VFFI_VECTOR) && vf_is_homogeneous_aggregate(type, rules, &aggregate);
  }
  return free_count;
}

static bool place_signature(const struct vffi_signature *signature, struct abi_rules *rules,
                            struct placement *placement, struct vffi_error *error) {
  bool is_vectorcall = rules->abi->id == VFFI_X86_64_VECTORCALL;
  struct placement_state state = {placement, rules, is_vectorcall, signature->variadic, .value = placement->values};
  placement->preserved = PRESERVE_WIN64;
  allocate_stack(placement, SHADOW_SPACE_SIZE, 8);
  if (!place_result(&state, signature->result, error))
    return false;
  size_t free_count = state.is_vectorcall ? count_hva_registers(signature, rules) : 0;
  for (size_t i = 0; i < signature->count; i++) {
    struct homogeneous_aggregate aggregate;
    state.value++;
    if (!is_hva(&state, signature->params[i], &aggregate)) {
      place_argument(&state, signature->params[i], i < signature->named_count);
    } else if (aggregate.member_count > free_count) {
      place_piece_by_reference(&state, 0, state.value->size);
    } else {
      free_count -= aggregate.member_count;
      vf_visit_llvm_members(signature->params[i], rules->model, 0, place_hva_member, &state);
    }
    /* LLVM assigns two locations to each integer part of an HVA, and then reads past the end of its argument list. */
    if (state.has_integer_in_hva)
      return vf_report_error(
          error, VFFI_UNRELIABLE,
          "Clang miscompiles or crashes on argument %zu (%s): LLVM lowers part of this HVA to an integer", i + 1,
          vf_get_type_label(signature->params[i]));
  }
  return assign_hva_registers(&state, signature, error);
}

const struct abi vf_x86_64_win64 = {.name = "x86_64-win64",
                                    .id = VFFI_X86_64_WIN64,
                                    .missing_features = NOT_ON_X86_64 & ~VFFI_DECLARED_MS_ABI,
                                    .place = place_signature};

constexpr unsigned NOT_ON_WINDOWS = NOT_ON_X86_64 | VFFI_HAS_FLOAT128 | VFFI_HAS_LONG_BIT_FIELD;
const struct abi vf_x86_64_vectorcall = {.name = "x86_64-vectorcall",
                                         .id = VFFI_X86_64_VECTORCALL,
                                         .missing_features =
                                             (NOT_ON_WINDOWS | VFFI_HAS_ELLIPSIS) & ~VFFI_DECLARED_VECTORCALL,
                                         .place = place_signature};

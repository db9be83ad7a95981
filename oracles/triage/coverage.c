#include "oracles/triage/coverage.h"

#include "engine/base/arithmetic.h"

#define DEFINE_NAME(kind, name) name,
const char *const covered_kind_names[COVERED_KIND_COUNT] = {COVERED_KINDS(DEFINE_NAME)};

bool is_kind_supported(const struct target *target, enum covered_kind kind) {
  if (kind >= COVERS_SVE_VECTOR)
    return target->levels[target->level_count - 1].sve_bits;
  return kind != COVERS_FLOAT128 || !(target->unsupported_features & VFFI_HAS_FLOAT128);
}

/* Returns the bit for `kind` in a mask of enum covered_kind, or 0 unless `condition`. */
static uint32_t get_kind_bit_if(bool condition, enum covered_kind kind) {
  return condition ? 1U << kind : 0;
}

static uint32_t get_packing_kinds(struct vffi_packing packing) {
  return get_kind_bit_if(packing.is_packed, COVERS_PACKED) | get_kind_bit_if(packing.align, COVERS_ALIGNED);
}

static uint32_t get_covered_kind_mask(const struct vffi_type *type) {
  static const enum covered_kind direct_kinds[] = {
      [VFFI_BOOL] = COVERS_BOOL,         [VFFI_INT128] = COVERS_INT128,
      [VFFI_UINT128] = COVERS_INT128,    [VFFI_FLOAT16] = COVERS_FLOAT16,
      [VFFI_BF16] = COVERS_BF16,         [VFFI_FLOAT] = COVERS_FLOAT,
      [VFFI_DOUBLE] = COVERS_DOUBLE,     [VFFI_LONG_DOUBLE] = COVERS_LONG_DOUBLE,
      [VFFI_FLOAT128] = COVERS_FLOAT128, [VFFI_POINTER] = COVERS_POINTER,
      [VFFI_ENUM] = COVERS_ENUM,         [VFFI_BIT_INT] = COVERS_BIT_INT,
      [VFFI_COMPLEX] = COVERS_COMPLEX,   [VFFI_ARRAY] = COVERS_ARRAY,
      [VFFI_STRUCT] = COVERS_STRUCT,     [VFFI_UNION] = COVERS_UNION};
  if (type->underlying)
    return 1U << COVERS_ALIGNED_TYPEDEF | get_covered_kind_mask(type->underlying);
  if (type->kind == VFFI_VOID || (is_integer(type) && !is_int128(type)))
    return get_kind_bit_if(is_integer(type), COVERS_INTEGER);
  if (type->kind == VFFI_SCALABLE)
    return type->count > 1 ? 1U << COVERS_SVE_TUPLE
                           : 1U << (is_sve_predicate(type) ? COVERS_SVE_PREDICATE : COVERS_SVE_VECTOR);
  if (type->kind == VFFI_VECTOR)
    return (1U << (is_floating(type->element) ? COVERS_FLOATING_VECTOR : COVERS_INTEGER_VECTOR)) |
           get_kind_bit_if(!is_power_of_two(type->count), COVERS_ODD_VECTOR) |
           get_kind_bit_if(type->count == 1, COVERS_ONE_LANE);
  uint32_t kinds = 1U << direct_kinds[type->kind] | get_packing_kinds(type->packing);
  if (type->kind == VFFI_ARRAY)
    return kinds | get_covered_kind_mask(type->element) |
           get_kind_bit_if(!type->count, type->is_flexible ? COVERS_FLEXIBLE_ARRAY : COVERS_EMPTY_ARRAY);
  for (size_t i = 0; is_record(type) && i < type->count; i++) {
    const struct vffi_member *member = &type->members[i];
    kinds |= get_covered_kind_mask(member->type) | get_packing_kinds(member->packing) |
             get_kind_bit_if(member->is_bit_field && !member->is_padding, COVERS_BIT_FIELD) |
             get_kind_bit_if(member->is_padding, member->bit_width ? COVERS_UNNAMED_BITS : COVERS_ZERO_WIDTH);
  }
  return kinds | get_kind_bit_if(is_record(type) && !type->count, COVERS_EMPTY_STRUCT);
}

void update_type_coverage(struct coverage *coverage, const struct test_case *test_case,
                          const struct evaluation *evaluation) {
  const struct party *confirmed = find_confirmed_vffi(test_case, evaluation);
  bool has_vffi = false;
  for (size_t i = 0; i < test_case->platform->party_count; i++)
    has_vffi |= test_case->platform->parties[i].role.kind == PARTY_VFFI;
  if (!confirmed && (has_vffi || !was_signature_called(test_case)))
    return;
  /* The plan determines whether a value is in registers. A contested signature has no plan, and is not counted. */
  const struct vffi_signature *signature = test_case->signature;
  struct vffi_target target = get_engine_target(test_case->platform);
  target.dialect = confirmed ? confirmed->role.dialect : VFFI_DIALECT_COMMON;
  struct vffi_plan *plan = vffi_plan_new(signature, target, nullptr);
  for (size_t i = 0; plan && i <= signature->count; i++) {
    size_t use = (i ? ARGUMENT_IN_REGISTERS : RESULT_IN_REGISTERS) + !vffi_plan_in_registers(plan, i);
    for (uint32_t kinds = get_covered_kind_mask(get_value_type(signature, i)); kinds; kinds &= kinds - 1) {
      coverage->values[__builtin_ctz(kinds)][use]++;
      coverage->values[__builtin_ctz(kinds)][VARIADIC_ARGUMENT] += i > signature->named_count;
    }
  }
  vffi_plan_free(plan);
}

#include "engine/abi/homogeneous.h"

constexpr size_t MAX_MEMBERS = 4;
constexpr size_t NOT_HOMOGENEOUS = MAX_MEMBERS + 1;

static bool is_homogeneous_base_type(const struct vffi_type *type, struct abi_rules *rules) {
  size_t size = get_layout(type, rules->model)->size;
  if (type->kind == VFFI_VECTOR)
    return rules->model == MODEL_MICROSOFT ? size >= 16 && size <= 64 : size == 8 || size == 16;
  return is_floating(type) && !(type->kind == VFFI_BF16 && has_quirk(rules, QUIRK_GCC_BF16_NOT_HOMOGENEOUS));
}

/* Whether the homogeneity test ignores member `i` of `record`. In AAPCS64 a zero-width bit-field has no size. */
static bool is_member_skipped(const struct vffi_type *record, size_t i, struct abi_rules *rules) {
  const struct vffi_member *member = &record->members[i];
  if (member->is_bit_field)
    return !member->bit_width && rules->model != MODEL_MICROSOFT && !is_wide_bit_field_a_member(rules, record, i) &&
           !(record->kind == VFFI_UNION && has_quirk(rules, QUIRK_GCC_ZERO_WIDTH_BIT_FIELD_IN_UNION));
  const struct vffi_type *element = member->type;
  while (element->kind == VFFI_ARRAY && element->count)
    element = element->element;
  return is_record(element) && is_empty_record(element) && has_quirk(rules, QUIRK_CLANG_EMPTY_MEMBER_SKIPPED);
}

/* Returns the number of floating-point or vector members of `type`, or NOT_HOMOGENEOUS, and stores the first member in
 * `aggregate`. Vectors of equal size are one base type, whatever their lane types. */
static size_t count_homogeneous_members(const struct vffi_type *type, struct abi_rules *rules,
                                        struct homogeneous_aggregate *aggregate) {
  size_t size = get_layout(type, rules->model)->size;
  size_t count = 0;
  if (type->kind == VFFI_ARRAY || type->kind == VFFI_COMPLEX) {
    count = type->count ? type->count * count_homogeneous_members(type->element, rules, aggregate) : NOT_HOMOGENEOUS;
  } else if (is_record(type)) {
    for (size_t i = 0; i < type->count && count <= MAX_MEMBERS; i++) {
      size_t member_count =
          is_member_skipped(type, i, rules) ? 0 : count_homogeneous_members(type->members[i].type, rules, aggregate);
      count = type->kind == VFFI_UNION ? get_max_size(count, member_count) : count + member_count;
    }
  } else if (is_homogeneous_base_type(type, rules)) {
    if (!aggregate->first_member)
      *aggregate = (struct homogeneous_aggregate){type, size, 0};
    count = (aggregate->first_member->kind == VFFI_VECTOR) == (type->kind == VFFI_VECTOR);
  }
  return count <= MAX_MEMBERS && size == count * aggregate->member_size ? count : NOT_HOMOGENEOUS;
}

bool vf_is_homogeneous_aggregate(const struct vffi_type *type, struct abi_rules *rules,
                                 struct homogeneous_aggregate *aggregate) {
  *aggregate = (struct homogeneous_aggregate){};
  aggregate->member_count = count_homogeneous_members(type, rules, aggregate);
  return aggregate->member_count && aggregate->member_count <= MAX_MEMBERS;
}

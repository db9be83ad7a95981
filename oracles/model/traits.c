#include "oracles/model/traits.h"

#include "engine/base/arithmetic.h"
#include "engine/introspection.h"

trait_set get_packing_traits(struct vffi_packing packing) {
  return (packing.is_packed ? TRAIT_PACKED : 0) | (packing.align ? TRAIT_ALIGNED : 0);
}

trait_set get_member_traits(const struct vffi_member *member) {
  trait_set traits = get_packing_traits(member->packing);
  if (!member->is_padding)
    return member->is_bit_field ? traits | TRAIT_BIT_FIELD : traits;
  return traits | (member->bit_width ? TRAIT_UNNAMED_BITS : TRAIT_ZERO_WIDTH);
}

static trait_set get_vector_traits(const struct vffi_type *vector, const struct isa_level *level) {
  size_t size = get_vector_size(vector);
  trait_set traits = TRAIT_VECTOR | (get_type_traits(vector->element, level) & ~(TRAIT_FLOAT | TRAIT_INT128));
  if (size < 8)
    traits |= TRAIT_SMALL_VECTOR;
  if (size > 16)
    traits |= size > level->vector_bytes || is_int128(vector->element) ? TRAIT_OVERSIZE_VECTOR : TRAIT_WIDE_VECTOR;
  if (vector->count == 1 && is_floating(vector->element))
    traits |= size != 8 ? TRAIT_ONE_FLOAT_LANE : TRAIT_ONE_DOUBLE_LANE;
  if (is_int128(vector->element))
    traits |= TRAIT_INT128_LANES;
  return is_power_of_two(vector->count) ? traits : traits | TRAIT_ODD_LANES;
}

enum { LEAF_CLASS_INTEGER = 1, LEAF_CLASS_FLOATING = 2 };

static unsigned get_leaf_register_classes(const struct vffi_type *type) {
  if (!is_aggregate(type))
    return is_floating(type) || has_elements(type) ? LEAF_CLASS_FLOATING : LEAF_CLASS_INTEGER;
  unsigned classes = type->kind == VFFI_ARRAY && type->count ? get_leaf_register_classes(type->element) : 0;
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    classes |= type->members[i].is_padding ? 0 : get_leaf_register_classes(type->members[i].type);
  return classes;
}

trait_set get_type_traits(const struct vffi_type *type, const struct isa_level *level) {
  static const trait_set kind_traits[] = {
      [VFFI_INT128] = TRAIT_INT128,     [VFFI_UINT128] = TRAIT_INT128,   [VFFI_FLOAT16] = TRAIT_FLOAT16,
      [VFFI_BF16] = TRAIT_BF16,         [VFFI_FLOAT] = TRAIT_FLOAT,      [VFFI_LONG_DOUBLE] = TRAIT_LONG_DOUBLE,
      [VFFI_FLOAT128] = TRAIT_FLOAT128, [VFFI_BIT_INT] = TRAIT_BIT_INT,  [VFFI_COMPLEX] = TRAIT_COMPLEX,
      [VFFI_SCALABLE] = TRAIT_SCALABLE, [VFFI_STRUCT] = TRAIT_AGGREGATE, [VFFI_UNION] = TRAIT_AGGREGATE | TRAIT_UNION,
      [VFFI_ENUM] = TRAIT_ENUM};
  if (type->underlying)
    return TRAIT_ALIGNED | get_type_traits(type->underlying, level);
  if (type->kind == VFFI_VECTOR)
    return get_vector_traits(type, level);
  trait_set traits = kind_traits[type->kind] | get_packing_traits(type->packing);
  if (type->kind == VFFI_ARRAY && type->count)
    traits |= TRAIT_ARRAY;
  if (is_aggregate(type) && !type->count)
    traits |= is_record(type) ? TRAIT_NO_MEMBERS : (type->is_flexible ? TRAIT_FLEXIBLE : TRAIT_EMPTY_ARRAY);
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    traits |= get_member_traits(&type->members[i]) | get_type_traits(type->members[i].type, level);
  return has_elements(type) ? traits | get_type_traits(type->element, level) : traits;
}

trait_set get_value_traits(const struct vffi_signature *signature, size_t value_index, const struct isa_level *level) {
  trait_set role = value_index ? TRAIT_ARGUMENT : TRAIT_RESULT;
  if (value_index && signature->variadic)
    role |= value_index > signature->named_count ? TRAIT_VARIADIC : TRAIT_BEFORE_ELLIPSIS;
  if (signature->features & VFFI_DECLARED_VECTOR_PCS)
    role |= TRAIT_VECTOR_PCS;
  const struct vffi_type *type = get_value_type(signature, value_index);
  return role | get_type_traits(type, level) |
         (get_leaf_register_classes(type) == (LEAF_CLASS_INTEGER | LEAF_CLASS_FLOATING) ? TRAIT_MIXED : 0);
}

static bool has_single_element_array(const struct vffi_type *type) {
  bool is_found = type->kind == VFFI_ARRAY && (type->count == 1 || has_single_element_array(type->element));
  for (size_t i = 0; !is_found && is_record(type) && i < type->count; i++)
    is_found = has_single_element_array(type->members[i].type);
  return is_found;
}

trait_set get_minimal_signature_traits(const struct vffi_signature *signature, size_t value_index,
                                       const struct isa_level *level) {
  trait_set traits = get_value_traits(signature, value_index, level);
  if (traits & ~(ROLE_TRAITS | STRUCTURE_TRAITS | TRAIT_FLOAT)) /* any trait outside this mask drops TRAIT_MIXED */
    traits &= ~TRAIT_MIXED;
  /* Keep TRAIT_ARRAY only for length 1. Longer arrays survive shrinking only because separate members cost more. */
  return has_single_element_array(get_value_type(signature, value_index)) ? traits : traits & ~TRAIT_ARRAY;
}

trait_set get_signature_traits(const struct vffi_signature *signature, const struct isa_level *level) {
  trait_set traits = 0;
  for (size_t i = 0; i <= signature->count; i++)
    traits |= get_value_traits(signature, i, level);
  return traits;
}

void append_trait_names(GString *text, const char *prefix, trait_set traits) {
  /* The name of each `enum trait`, by bit number. Class ids are hashes of these names, so they must not change. */
  static const char *const names[] = {
      "result",      "argument",   "variadic",  "before-ellipsis", "aggregate",       "union",        "float",
      "long-double", "int128",     "bit-field", "unnamed-bits",    "zero-width",      "empty-array",  "vector",
      "small",       "wide",       "oversize",  "one-float-lane",  "one-double-lane", "int128-lanes", "odd-lanes",
      "float16",     "bf16",       "float128",  "complex",         "bit-int",         "packed",       "aligned",
      "flexible",    "no-members", "scalable",  "vector-pcs",      "array",           "mixed",        "enum"};
  for (trait_set remaining = traits; remaining; remaining &= remaining - 1)
    g_string_append_printf(text, "%s%s", remaining == traits ? prefix : "+", names[__builtin_ctzl(remaining)]);
}

/* Traits are the properties of a value that can trigger an ABI difference. Standard integers, pointers and doubles have
 * none. All functions are pure. */
#pragma once

#include "oracles/model/target.h"
#include "oracles/support/error.h"

enum trait : uint64_t {
  TRAIT_RESULT = 1UL << 0,
  TRAIT_ARGUMENT = 1UL << 1,
  TRAIT_VARIADIC = 1UL << 2,
  TRAIT_BEFORE_ELLIPSIS = 1UL << 3,
  TRAIT_AGGREGATE = 1UL << 4,
  TRAIT_UNION = 1UL << 5,
  TRAIT_FLOAT = 1UL << 6,
  TRAIT_LONG_DOUBLE = 1UL << 7,
  TRAIT_INT128 = 1UL << 8,
  TRAIT_BIT_FIELD = 1UL << 9,
  TRAIT_UNNAMED_BITS = 1UL << 10,
  TRAIT_ZERO_WIDTH = 1UL << 11,
  TRAIT_EMPTY_ARRAY = 1UL << 12,
  TRAIT_VECTOR = 1UL << 13,
  TRAIT_SMALL_VECTOR = 1UL << 14,    /* smaller than 8 bytes */
  TRAIT_WIDE_VECTOR = 1UL << 15,     /* larger than 16 bytes, and fits one register */
  TRAIT_OVERSIZE_VECTOR = 1UL << 16, /* larger than 16 bytes, and fits no register */
  TRAIT_ONE_FLOAT_LANE = 1UL << 17,
  TRAIT_ONE_DOUBLE_LANE = 1UL << 18,
  TRAIT_INT128_LANES = 1UL << 19,
  TRAIT_ODD_LANES = 1UL << 20,
  TRAIT_FLOAT16 = 1UL << 21,
  TRAIT_BF16 = 1UL << 22,
  TRAIT_FLOAT128 = 1UL << 23,
  TRAIT_COMPLEX = 1UL << 24,
  TRAIT_BIT_INT = 1UL << 25,
  TRAIT_PACKED = 1UL << 26,
  TRAIT_ALIGNED = 1UL << 27,
  TRAIT_FLEXIBLE = 1UL << 28,
  TRAIT_NO_MEMBERS = 1UL << 29,
  TRAIT_SCALABLE = 1UL << 30,
  TRAIT_VECTOR_PCS = 1UL << 31, /* set on every value of an aarch64_vector_pcs function */
  TRAIT_ARRAY = 1UL << 32,      /* with at least one element */
  TRAIT_MIXED = 1UL << 33,      /* an aggregate with both integer and floating-point leaves */
  TRAIT_ENUM = 1UL << 34,

  ROLE_TRAITS = TRAIT_RESULT | TRAIT_ARGUMENT | TRAIT_VARIADIC | TRAIT_BEFORE_ELLIPSIS | TRAIT_VECTOR_PCS,
  VECTOR_DETAIL_TRAITS = (2 * TRAIT_ODD_LANES) - TRAIT_SMALL_VECTOR,
  /* The traits of struct or union members that contain no data. */
  EMPTY_MEMBER_TRAITS = TRAIT_UNNAMED_BITS | TRAIT_ZERO_WIDTH | TRAIT_EMPTY_ARRAY | TRAIT_FLEXIBLE | TRAIT_NO_MEMBERS,
  STRUCTURE_TRAITS = TRAIT_AGGREGATE | TRAIT_UNION | TRAIT_ARRAY | TRAIT_MIXED,
  /* Traits of common types, which only select a register class. */
  REGISTER_CLASS_TRAITS = STRUCTURE_TRAITS | TRAIT_FLOAT | TRAIT_LONG_DOUBLE | TRAIT_INT128 | TRAIT_BIT_FIELD,
  UNUSUAL_TRAITS = ~(ROLE_TRAITS | REGISTER_CLASS_TRAITS),
};

typedef uint64_t trait_set;

trait_set get_packing_traits(struct vffi_packing packing);
/* The traits of the member's declaration, excluding those of its type. */
trait_set get_member_traits(const struct vffi_member *member);
trait_set get_type_traits(const struct vffi_type *type, const struct isa_level *level);
/* The traits of the type of value `value_index` (0 is the result), and its ROLE_TRAITS. */
trait_set get_value_traits(const struct vffi_signature *signature, size_t value_index, const struct isa_level *level);
/* Like get_value_traits, for a minimal `signature`. Omits TRAIT_ARRAY unless an array has length 1, and TRAIT_MIXED if
 * the value has a trait outside ROLE_TRAITS, STRUCTURE_TRAITS and TRAIT_FLOAT. */
trait_set get_minimal_signature_traits(const struct vffi_signature *signature, size_t value_index,
                                       const struct isa_level *level);
trait_set get_signature_traits(const struct vffi_signature *signature, const struct isa_level *level);
/* Appends `prefix` and a list such as "argument+vector+small", unless `traits` is empty. */
void append_trait_names(GString *text, const char *prefix, trait_set traits);

static inline bool has_traits(trait_set traits, trait_set required) {
  return (traits & required) == required;
}

/* struct abi_rules: the rules of one compiler version on one ABI and ISA level, and the input of a placement function.
 * It records which rules were read, so that engine/abi/resolver can skip versions and ISA levels that differ only in
 * unread rules. Reading a rule therefore modifies the struct, and is not thread-safe. */
#pragma once

#include "engine/abi/quirks.h"
#include "engine/types/type.h"

struct abi_rules {
  const struct abi *abi;
  quirk_set quirks;
  enum vffi_dialect family; /* selects the System V classifier */
  enum data_model model;
  unsigned vector_register_size; /* read it only through get_register_size */

  bool is_register_size_used;
  quirk_set tested_quirks;
};

/* Whether `rules` has `quirk`. Call it last in a condition, so that `tested_quirks` gains only relevant quirks. */
static inline bool has_quirk(struct abi_rules *rules, enum quirk quirk) {
  rules->tested_quirks |= get_quirk_bit(quirk);
  return rules->quirks & get_quirk_bit(quirk);
}

/* The byte size of the widest vector register. For a `value_size` of at most 16, it returns 16 and does not set
 * `rules->is_register_size_used`. */
static inline size_t get_register_size(struct abi_rules *rules, size_t value_size) {
  if (value_size <= 16)
    return 16;
  rules->is_register_size_used = true;
  return rules->vector_register_size;
}

static inline bool can_fit_vector_register(struct abi_rules *rules, size_t value_size) {
  return value_size <= get_register_size(rules, value_size);
}

/* Whether a value of `type` gets neither a stack slot nor a result pointer. It can still occupy a register. */
static inline bool is_omitted_from_memory(struct abi_rules *rules, const struct vffi_type *type) {
  return get_type_impl(type)->is_empty && has_quirk(rules, QUIRK_GCC_EMPTY_VALUE_OMITTED);
}

/* Whether GCC treats bit-field `index` of `record` as an ordinary member, even at width 0: its type is a _BitInt of
 * more than 128 bits, which has no machine mode, and its offset is nonzero and aligned for that type. */
static inline bool is_wide_bit_field_a_member(struct abi_rules *rules, const struct vffi_type *record, size_t index) {
  const struct vffi_type *type = record->members[index].type;
  size_t bit_offset = get_bit_offset(get_layout(record, rules->model), index);
  return type->features & VFFI_HAS_WIDE_BIT_INT && bit_offset &&
         bit_offset % ((size_t)8 * get_layout(type, rules->model)->align) == 0 &&
         has_quirk(rules, QUIRK_GCC_WIDE_BIT_INT_FIELD_AS_MEMBER);
}

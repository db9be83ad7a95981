/* Struct and union layout for System V, AAPCS64 and Apple. The ABI documents do not specify attributes on bit-fields,
 * so each compiler's behaviour is modelled. */
#include "engine/types/type.h"

struct field {
  size_t bit_offset, bit_size;
  size_t align; /* the alignment in bytes that the field requires of its record */
};

/* Places bit-field `i` of `record` at or after `next_bit`. It moves to the next aligned offset if it would otherwise
 * straddle more alignment units than its type occupies. */
static struct field place_bit_field(const struct vffi_type *record, size_t i, enum data_model model, size_t next_bit) {
  const struct vffi_member *member = &record->members[i];
  const struct layout *type = get_layout(member->type, model);
  size_t width = member->bit_width;
  size_t attribute_align = member->packing.align;
  bool is_packed = width && is_member_packed(record, i);
  size_t align = get_max_size(is_packed ? 1 : type->align, attribute_align);
  size_t aligned_bit = attribute_align ? round_up(next_bit, 8 * attribute_align) : next_bit;
  if (!width)
    return (struct field){round_up(next_bit, 8 * align), 0, align};
  if (!has_layout_rule(model, RULE_GCC_BIT_FIELDS)) {
    bool is_straddling =
        (!is_packed || attribute_align) && (next_bit & ((8 * align) - 1)) + width > (size_t)8 * type->size;
    return (struct field){is_straddling ? round_up(next_bit, 8 * align) : aligned_bit, width, align};
  }
  if (is_integer_mode_bit_field(record, i, next_bit))
    return (struct field){aligned_bit, width, get_max_size(align, is_packed ? 1 : width / 8)};
  size_t unit = (size_t)8 * type->align;
  bool is_straddling = !is_packed && round_up((aligned_bit & (unit - 1)) + width, unit) > (size_t)8 * type->size;
  /* GCC aligns relative to the preceding multiple of `max_align_bits`, not to the start of the record. */
  size_t max_align_bits = 8 * get_max_size(data_models[model].vector_register_size, record->packing.align);
  size_t base = 8 * attribute_align >= max_align_bits ? aligned_bit : next_bit - (next_bit % max_align_bits);
  return (struct field){is_straddling ? base + round_up(aligned_bit - base, unit) : aligned_bit, width, align};
}

static struct field place_member(const struct vffi_type *record, size_t i, enum data_model model, size_t next_bit) {
  const struct vffi_member *member = &record->members[i];
  if (member->is_bit_field)
    return place_bit_field(record, i, model, next_bit);
  const struct layout *type = get_layout(member->type, model);
  size_t align = get_max_size(is_member_packed(record, i) ? 1 : type->align, member->packing.align);
  return (struct field){round_up(next_bit, 8 * align), (size_t)8 * type->size, align};
}

size_t vf_compute_record_layout(const struct vffi_type *record, enum data_model model, struct layout *layout) {
  /* Only under AAPCS64 does an unnamed bit-field contribute to the alignment of its record. */
  bool does_padding_align = get_base_model(model) == MODEL_AARCH64;
  size_t end = 0;
  size_t align = 1;
  for (size_t i = 0; i < record->count; i++) {
    struct field field = place_member(record, i, model, record->kind == VFFI_UNION ? 0 : end);
    layout->offsets[i] = (uint32_t)(field.bit_offset / 8);
    layout->first_bits[i] = field.bit_offset % 8;
    end = get_max_size(end, field.bit_offset + field.bit_size);
    if (does_padding_align || !record->members[i].is_padding)
      align = get_max_size(align, field.align);
  }
  layout->member_align = (uint16_t)align;
  layout->align = (uint16_t)get_max_size(align, record->packing.align);
  return round_up((end + 7) / 8, layout->align);
}

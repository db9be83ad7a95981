/* Struct and union layout of MSVC, as Clang implements it for Windows targets. */
#include "engine/types/type.h"

constexpr size_t EMPTY_RECORD_SIZE = 4;

struct layout_builder {
  const struct vffi_type *record;
  size_t size, align, required_align;
  size_t unit_size, unit_free_bits; /* of the current bit-field storage unit; `unit_size` is 0 if there is none */
};

/* The alignment that an attribute on `type` requires, even in a packed record. */
static size_t get_declared_align(const struct vffi_type *type) {
  const struct vffi_type *inner = type;
  while (inner->kind == VFFI_ARRAY && !inner->underlying)
    inner = inner->element;
  return inner->underlying || inner->packing.align ? get_layout(type, MODEL_MICROSOFT)->align : 1;
}

/* Returns the alignment of member `i`, which an aligned typedef can raise but not lower. */
static size_t compute_member_align(struct layout_builder *builder, size_t i) {
  const struct vffi_member *member = &builder->record->members[i];
  const struct layout *type = get_layout(get_underlying_type(member->type), MODEL_MICROSOFT);
  size_t required = get_max_size(member->packing.align, get_declared_align(member->type));
  if (!member->is_bit_field) {
    required = get_max_size(required, type->required_align);
    builder->required_align = get_max_size(builder->required_align, required);
  }
  return get_max_size(is_member_packed(builder->record, i) ? 1 : type->align, required);
}

/* Returns the bit offset of member `i`. Bit-fields share a storage unit only if their types have the same size. */
static size_t place_member(struct layout_builder *builder, size_t i) {
  const struct vffi_member *member = &builder->record->members[i];
  bool is_union = builder->record->kind == VFFI_UNION;
  size_t size = get_layout(member->type, MODEL_MICROSOFT)->size;
  size_t width = member->bit_width;
  bool is_zero_width = member->is_bit_field && !width;
  if (is_zero_width && !builder->unit_size)
    return is_union ? 0 : 8 * builder->size;
  if (width && !is_union && builder->unit_size == size && width <= builder->unit_free_bits) {
    builder->unit_free_bits -= width;
    return (8 * builder->size) - builder->unit_free_bits - width;
  }
  builder->unit_size = width ? size : 0;
  builder->unit_free_bits = (8 * size) - width;
  size_t align = compute_member_align(builder, i);
  size_t offset = is_union ? 0 : round_up(builder->size, align);
  builder->size = get_max_size(builder->size, offset + (is_zero_width && !is_union ? 0 : size));
  if (!is_union || !member->is_bit_field)
    builder->align = get_max_size(builder->align, align);
  return 8 * offset;
}

size_t vf_compute_microsoft_record_layout(const struct vffi_type *record, struct layout *layout) {
  struct layout_builder builder = {record, .align = 1, .required_align = get_max_size(record->packing.align, 1)};
  for (size_t i = 0; i < record->count; i++) {
    size_t bit_offset = place_member(&builder, i);
    layout->offsets[i] = (uint32_t)(bit_offset / 8);
    layout->first_bits[i] = bit_offset % 8;
  }
  layout->member_align = (uint16_t)builder.align;
  layout->align = (uint16_t)get_max_size(builder.align, builder.required_align);
  layout->required_align = (uint16_t)builder.required_align;
  if (builder.size)
    return round_up(builder.size, layout->align);
  return builder.required_align >= EMPTY_RECORD_SIZE ? layout->align : EMPTY_RECORD_SIZE;
}

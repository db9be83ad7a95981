/* Computes sizes and alignments under each data model, and compares layouts. */
#include "engine/types/type.h"

static size_t set_layout_alignment(struct layout *layout, size_t size, size_t align) {
  layout->align = layout->member_align = (uint16_t)align;
  return size;
}

static size_t compute_layout_from_element(const struct vffi_type *type, enum data_model model, struct layout *layout) {
  const struct layout *element = get_layout(type->element, model);
  /* The psABI aligns a vector to its size; AAPCS64 limits that alignment to 16. */
  size_t max_vector_align = is_aarch64_model(model) ? 16 : VFFI_MAX_VECTOR;
  size_t size = element->size * type->count;
  switch (type->kind) {
  case VFFI_ENUM:
    size = model == MODEL_MICROSOFT ? 4 : element->size;
    return set_layout_alignment(layout, size, size);
  case VFFI_BIT_INT: {
    size = (type->count + 7) / 8;
    size_t align = get_min_size(round_up_to_power_of_two(size), is_aarch64_model(model) ? 16 : 8);
    return set_layout_alignment(layout, round_up(size, align), align);
  }
  case VFFI_SCALABLE:
    return is_sve_predicate(type) ? set_layout_alignment(layout, 2, 2)
                                  : set_layout_alignment(layout, 16 * type->count, 16);
  case VFFI_VECTOR:
    size = round_up_to_power_of_two(size);
    return set_layout_alignment(layout, size, get_min_size(size, max_vector_align));
  default:
    layout->required_align = element->required_align;
    layout->has_misaligned_array = element->has_misaligned_array || element->size % element->align;
    return set_layout_alignment(layout, size, element->align);
  }
}

static bool has_same_top_level_layout(const struct vffi_type *type, enum data_model first, enum data_model second) {
  const struct layout *a = get_layout(type, first);
  const struct layout *b = get_layout(type, second);
  if (a->size != b->size || a->align != b->align ||
      (type->kind == VFFI_VECTOR && get_lane_stride(type, first) != get_lane_stride(type, second)))
    return false;
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    if (!type->members[i].is_padding && get_bit_offset(a, i) != get_bit_offset(b, i))
      return false;
  return true;
}

const struct vffi_type *vf_find_layout_difference(const struct vffi_type *type, enum data_model first,
                                                  enum data_model second) {
  if (!get_type_impl(type)->depends_on_layout_rules || first == second)
    return nullptr;
  const struct vffi_type *inner_type = nullptr;
  if (type->underlying || type->kind == VFFI_ARRAY)
    inner_type = vf_find_layout_difference(type->underlying ? type->underlying : type->element, first, second);
  for (size_t i = 0; is_record(type) && !inner_type && i < type->count; i++)
    inner_type = vf_find_layout_difference(type->members[i].type, first, second);
  return inner_type || has_same_top_level_layout(type, first, second) ? inner_type : type;
}

static size_t compute_layout(const struct vffi_type *type, enum data_model model, struct layout *layout) {
  if (type->underlying) {
    *layout = *get_layout(type->underlying, model);
    layout->align = (uint16_t)type->typedef_align;
    return layout->size;
  }
  if (!is_record(type))
    return compute_layout_from_element(type, model, layout);
  for (size_t i = 0; i < type->count; i++)
    layout->has_misaligned_array |= get_layout(type->members[i].type, model)->has_misaligned_array;
  return model == MODEL_MICROSOFT ? vf_compute_microsoft_record_layout(type, layout)
                                  : vf_compute_record_layout(type, model, layout);
}

bool vf_compute_layouts(struct vffi_types *types, struct type_impl *type) {
  const struct vffi_type *description = &type->description;
  size_t member_count = is_record(description) && !description->underlying ? description->count : 0;
  uint32_t *offsets = vf_allocate_memory(types, MODEL_COUNT * member_count * (sizeof *offsets + 1));
  if (!offsets)
    return false;
  bool has_valid_layout = false;
  for (enum data_model model = 0; model < MODEL_COUNT; model++) {
    struct layout *layout = &type->layouts[model];
    if (model != get_base_model(model) && !type->depends_on_layout_rules) {
      *layout = type->layouts[get_base_model(model)];
      continue;
    }
    if (member_count) {
      layout->offsets = offsets + (model * member_count);
      layout->first_bits = (uint8_t *)(offsets + (MODEL_COUNT * member_count)) + (model * member_count);
    }
    size_t size = compute_layout(description, model, layout);
    if (size > VFFI_MAX_SIZE)
      return vf_report_error(&types->error, VFFI_TOO_LARGE, "%s of %zu bytes exceeds the limit of %d bytes",
                             vf_get_type_label(description), size, VFFI_MAX_SIZE);
    layout->size = (uint32_t)size;
    has_valid_layout |= !layout->has_misaligned_array;
  }
  return has_valid_layout || vf_report_error(&types->error, VFFI_INVALID,
                                             "in %s, the array element size is not a multiple of the element alignment",
                                             vf_get_type_label(description));
}

static bool has_element_value_bytes(const struct vffi_type *type, enum data_model model, size_t begin, size_t end) {
  size_t stride = type->kind == VFFI_VECTOR ? get_lane_stride(type, model) : get_layout(type->element, model)->size;
  for (size_t i = begin / get_max_size(stride, 1); i < type->count && i * stride < end; i++)
    if (vf_has_value_bytes(type->element, model, begin - get_min_size(begin, i * stride), end - (i * stride)))
      return true;
  return false;
}

bool vf_has_value_bytes(const struct vffi_type *type, enum data_model model, size_t begin, size_t end) {
  const struct layout *layout = get_layout(type, model);
  if (type->kind == VFFI_SCALABLE)
    return true;
  if (get_type_impl(type)->is_all_padding || begin >= get_min_size(end, layout->size))
    return false;
  if (has_elements(type))
    return has_element_value_bytes(type, model, begin, end);
  if (type->kind == VFFI_BIT_INT)
    return 8 * begin < type->count;
  for (size_t i = 0; is_record(type) && i < type->count; i++) {
    const struct vffi_member *member = &type->members[i];
    size_t offset = layout->offsets[i];
    if (member->is_padding || offset >= end)
      continue;
    if (member->is_bit_field
            ? get_bit_offset(layout, i) + member->bit_width > 8 * begin
            : vf_has_value_bytes(member->type, model, begin - get_min_size(begin, offset), end - offset))
      return true;
  }
  return !is_record(type) && (!is_x87(type, model) || begin < X87_VALUE_SIZE);
}

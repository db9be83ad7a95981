/* Clang's System V classifier. A value has two eightbyte classes: Lo for its first eightbyte, and Hi for the rest. */
#include <string.h>

#include "engine/abi/llvm_types.h"
#include "engine/abi/x86_64/classes.h"

/* Assigns `class` to each eightbyte that overlaps the bytes from `first` to `last`, inclusive. */
static struct classes classify_byte_range(enum eightbyte_class class, size_t first, size_t last) {
  return (struct classes){{first < 8 ? class : NO_CLASS, last >= 8 ? class : NO_CLASS}};
}

static struct classes classify_vector(struct classifier classifier, const struct vffi_type *vector, size_t offset) {
  struct abi_rules *rules = classifier.rules;
  size_t size = get_type_size(classifier, vector);
  if (!can_use_vector_register(classifier, size) ||
      (size == 8 && vector->element->kind == VFFI_DOUBLE && has_quirk(rules, QUIRK_CLANG_ONE_DOUBLE_LANE_IN_MEMORY)) ||
      (size > 16 && is_int128(vector->element) && has_quirk(rules, QUIRK_CLANG_WIDE_INT128_VECTOR_IN_MEMORY)))
    return IN_MEMORY;
  return size > 8 ? (struct classes){{SSE, SSEUP}}
                  : classify_byte_range(size < 8 ? INTEGER : SSE, offset, offset + size - 1);
}

static struct classes classify_leaf(const struct vffi_type *type, size_t size, size_t offset) {
  if (type->kind == VFFI_COMPLEX && type->element->kind == VFFI_LONG_DOUBLE)
    return (struct classes){{COMPLEX_X87}};
  if (size > 16)
    return IN_MEMORY;
  if (type->kind == VFFI_COMPLEX)
    return classify_byte_range(SSE, offset, offset + (size / 2));
  if (size == 16 && is_floating(type))
    return type->kind == VFFI_FLOAT128 ? (struct classes){{SSE, SSEUP}} : (struct classes){{X87, X87UP}};
  return classify_byte_range(is_floating(type) ? SSE : INTEGER, offset, size > 8 ? 8 : offset);
}

static struct classes merge_class_pairs(struct classes a, struct classes b) {
  if (a.eightbytes[0] == MEMORY || b.eightbytes[0] == MEMORY)
    return IN_MEMORY;
  struct classes result = {
      {merge_classes(a.eightbytes[0], b.eightbytes[0]), merge_classes(a.eightbytes[1], b.eightbytes[1])}};
  return result.eightbytes[1] == MEMORY ? IN_MEMORY : result;
}

static struct classes apply_clang_post_merger(struct classes classes, size_t size) {
  if (size > 16 && (classes.eightbytes[0] != SSE || classes.eightbytes[1] != SSEUP))
    return IN_MEMORY;
  return apply_post_merger(classes, 2);
}

static struct classes classify_type(struct classifier classifier, const struct vffi_type *type, size_t offset);

static struct classes classify_array(struct classifier classifier, const struct vffi_type *array, size_t offset) {
  struct abi_rules *rules = classifier.rules;
  size_t size = get_type_size(classifier, array);
  const struct layout *element = get_layout(array->element, rules->model);
  if (offset % element->align && has_quirk(rules, QUIRK_CLANG_UNALIGNED_AGGREGATE_IN_MEMORY))
    return IN_MEMORY;
  struct classes classes = {};
  /* QUIRK_CLANG_WIDE_ARRAY_UNCLASSIFIED gives `array` NO_CLASS, so a union's other members determine its class. */
  if (size > 16 && (array->count > 1 || !can_fit_vector_register(rules, size)))
    return has_quirk(rules, QUIRK_CLANG_WIDE_ARRAY_UNCLASSIFIED) ? classes : IN_MEMORY;
  for (size_t i = 0; i < (element->size ? array->count : array->count > 0); i++)
    classes = merge_class_pairs(classes, classify_type(classifier, array->element, offset + (i * element->size)));
  return apply_clang_post_merger(classes, size);
}

/* The alignment of `type` without aligned typedefs, against which Clang checks the offset of a member. */
static size_t get_canonical_align(struct classifier classifier, const struct vffi_type *type) {
  while (type->kind == VFFI_ARRAY)
    type = type->element;
  return get_layout(get_underlying_type(type), classifier.rules->model)->align;
}

/* Clang keeps only two eightbyte classes, so a `record` above 16 bytes gets a register only if one vector fills it. */
static bool can_pass_record_as_vector(struct classifier classifier, const struct vffi_type *record) {
  struct abi_rules *rules = classifier.rules;
  size_t size = get_type_size(classifier, record);
  bool is_filled = false;
  for (const struct vffi_member *member = record->members; member < record->members + record->count; member++) {
    size_t member_size = get_type_size(classifier, member->type);
    is_filled |= member_size == size && !member->is_bit_field;
    if (record->kind == VFFI_STRUCT && !member->is_padding && member_size != size &&
        (member_size || has_quirk(rules, QUIRK_CLANG_ZERO_SIZE_MEMBER_IN_MEMORY)))
      return false;
  }
  return (is_filled || (record->kind == VFFI_UNION && has_quirk(rules, QUIRK_CLANG_WIDE_UNION_IN_VECTOR_REGISTER))) &&
         can_fit_vector_register(rules, size);
}

static struct classes classify_record(struct classifier classifier, const struct vffi_type *record, size_t offset) {
  struct abi_rules *rules = classifier.rules;
  const struct layout *layout = get_layout(record, rules->model);
  if ((get_type_impl(record)->has_flexible_member && has_quirk(rules, QUIRK_CLANG_FLEXIBLE_ARRAY_IN_MEMORY)) ||
      (layout->size > 16 && !can_pass_record_as_vector(classifier, record)))
    return IN_MEMORY;
  struct classes classes = {};
  for (size_t i = 0; i < record->count; i++) {
    const struct vffi_member *member = &record->members[i];
    size_t member_offset = offset + layout->offsets[i];
    if (member->is_padding)
      continue;
    size_t last_bit = layout->first_bits[i] + member->bit_width - 1;
    if (member->is_bit_field)
      classes = merge_class_pairs(classes, classify_byte_range(INTEGER, member_offset, member_offset + (last_bit / 8)));
    else if (is_aggregate(member->type) && member_offset % get_canonical_align(classifier, member->type) &&
             has_quirk(rules, QUIRK_CLANG_UNALIGNED_AGGREGATE_IN_MEMORY))
      return IN_MEMORY;
    else
      classes = merge_class_pairs(classes, classify_type(classifier, member->type, member_offset));
  }
  return apply_clang_post_merger(classes, layout->size);
}

static struct classes classify_type(struct classifier classifier, const struct vffi_type *type, size_t offset) {
  size_t size = get_type_size(classifier, type);
  if (size > (size_t)8 * MAX_EIGHTBYTES ||
      (!is_aggregate(type) && offset % get_canonical_align(classifier, type))) /* psABI 3.2.3, aggregate rule 1 */
    return IN_MEMORY;
  if (type->kind == VFFI_VECTOR)
    return classify_vector(classifier, type, offset);
  if (!is_aggregate(type))
    return classify_leaf(type, size, offset);
  return (is_record(type) ? classify_record : classify_array)(classifier, type, offset);
}

struct classes vf_classify_as_clang(struct classifier classifier, const struct vffi_type *type) {
  struct abi_rules *rules = classifier.rules;
  struct classes classes = classify_type(classifier, type, 0);
  size_t size = get_type_size(classifier, type);
  if (classes.eightbytes[0] == INTEGER && classes.eightbytes[1] != INTEGER &&
      vf_find_llvm_scalar(type, rules->model, 0).integer_size == 16 &&
      has_quirk(rules, QUIRK_CLANG_INT128_STORAGE_IN_TWO_GPRS))
    classes.eightbytes[1] = INTEGER;
  /* Clang loses the last `size % 8` bytes of an SSEUP union even in Clang-to-Clang calls; the engine uses MEMORY. */
  if (classes.eightbytes[1] == SSEUP && size % 8)
    return IN_MEMORY;
  if (classes.eightbytes[1] == SSEUP)
    memset(&classes.eightbytes[1], SSEUP, (size - 1) / 8);
  return classes;
}

/* GCC's System V classifier. In each function, `offset` is a field's byte offset in the argument or result, and index 0
 * of the returned classes is the eightbyte that contains `offset`. */
#include <string.h>

#include "engine/abi/x86_64/classes.h"

static size_t count_eightbytes(size_t offset, size_t size) {
  return ((offset % 8) + size + 7) / 8;
}

/* Classifies an integer of `size` bytes at byte `offset`. For a bit-field, `size` is that of its storage integer. */
static struct classes classify_integer(struct classifier classifier, const struct vffi_type *type, size_t size,
                                       size_t offset) {
  size_t count = count_eightbytes(offset, size);
  bool is_unaligned = offset % size && !(type->kind == VFFI_BIT_INT && count == 2 &&
                                         has_quirk(classifier.rules, QUIRK_GCC_UNALIGNED_BIT_INT_IN_GPRS));
  return count > 2 || is_unaligned ? IN_MEMORY : (struct classes){{INTEGER, count > 1 ? INTEGER : NO_CLASS}};
}

/* The psABI defines only __m64 to __m512. GCC gives `vector` the class MEMORY if it has no machine mode. */
static struct classes classify_vector(struct classifier classifier, const struct vffi_type *vector, size_t offset) {
  size_t size = get_type_size(classifier, vector);
  size_t lane_size = get_lane_size(vector->element);
  bool has_floating_lanes = is_floating(vector->element);
  if (offset % size || !can_use_vector_register(classifier, size) ||
      (is_single_float_vector(vector) && has_quirk(classifier.rules, QUIRK_GCC_ONE_FLOAT_LANE_IN_MEMORY)) ||
      (lane_size >= 16 && size > 16 && has_quirk(classifier.rules, QUIRK_GCC_WIDE_LANES_IN_MEMORY)))
    return IN_MEMORY;
  bool is_sse = size >= 8 || (has_floating_lanes && has_quirk(classifier.rules, QUIRK_GCC_SMALL_FLOAT_VECTOR_IN_SSE));
  struct classes classes = {{is_sse ? SSE : INTEGER}};
  memset(&classes.eightbytes[1], SSEUP, classifier.drops_upper_half && lane_size == 16 ? 0 : (size - 1) / 8);
  return classes;
}

static struct classes classify_leaf(struct classifier classifier, const struct vffi_type *type, size_t offset) {
  const struct vffi_type *part = type->kind == VFFI_COMPLEX ? type->element : type;
  if (!is_floating(part))
    return classify_integer(classifier, type, get_type_size(classifier, type), offset);
  if (offset % get_type_size(classifier, part) || (part != type && part->kind == VFFI_FLOAT128))
    return IN_MEMORY;
  if (part->kind == VFFI_LONG_DOUBLE)
    return part == type ? (struct classes){{X87, X87UP}} : (struct classes){{COMPLEX_X87}};
  if (part == type)
    return (struct classes){{SSE, get_type_size(classifier, type) > 8 ? SSEUP : NO_CLASS}};
  bool has_two_eightbytes = count_eightbytes(offset, get_type_size(classifier, type)) > 1 ||
                            (offset % 8 && has_quirk(classifier.rules, QUIRK_GCC_COMPLEX_CLAIMS_NEXT_EIGHTBYTE));
  return (struct classes){{SSE, has_two_eightbytes ? SSE : NO_CLASS}};
}

static bool is_bit_field_classified(struct classifier classifier, const struct vffi_type *record, size_t i) {
  if (!record->members[i].bit_width)
    return record->kind == VFFI_UNION && has_quirk(classifier.rules, QUIRK_GCC_ZERO_WIDTH_BIT_FIELD_IN_UNION);
  return !record->members[i].is_padding || has_quirk(classifier.rules, QUIRK_GCC_UNNAMED_BIT_FIELD_INTEGER);
}

static struct classes classify_bit_field(struct classifier classifier, const struct vffi_type *record, size_t i,
                                         size_t offset) {
  size_t bit_offset = get_bit_offset(get_layout(record, classifier.rules->model), i);
  size_t size = get_max_size(((bit_offset % 8) + record->members[i].bit_width + 7) / 8, 1);
  struct classes classes = {};
  bool is_member = is_wide_bit_field_a_member(classifier.rules, record, i);
  if (!is_member && !is_bit_field_classified(classifier, record, i))
    return classes;
  if (is_member || ((record->kind == VFFI_UNION || is_integer_mode_bit_field(record, i, bit_offset)) &&
                    has_quirk(classifier.rules, QUIRK_GCC_BIT_FIELD_AS_INTEGER)))
    return classify_integer(classifier, record->members[i].type, round_up_to_power_of_two(size), offset);
  memset(classes.eightbytes, INTEGER, count_eightbytes(offset, size));
  return classes;
}

/* Merges `part`, the classes of a field that starts at eightbyte `first`, into `classes`, of `count` eightbytes. */
static void merge_field_classes(struct classes *classes, struct classes part, size_t first, size_t count) {
  if (part.eightbytes[0] == MEMORY)
    *classes = IN_MEMORY;
  for (size_t i = first; i < count; i++)
    classes->eightbytes[i] = merge_classes(classes->eightbytes[i], part.eightbytes[i - first]);
}

static struct classes classify_record(struct classifier classifier, const struct vffi_type *record, size_t offset,
                                      size_t count) {
  struct classes classes = {};
  for (size_t i = 0; i < record->count; i++) {
    const struct vffi_member *member = &record->members[i];
    size_t part_offset = offset + get_layout(record, classifier.rules->model)->offsets[i];
    if (member->type->is_flexible)
      continue;
    struct classes part = member->is_bit_field ? classify_bit_field(classifier, record, i, part_offset)
                                               : vf_classify_as_gcc(classifier, member->type, part_offset);
    merge_field_classes(&classes, part, (part_offset / 8) - (offset / 8), count);
  }
  return classes;
}

/* GCC classifies the element of `array` once, and repeats the classes over `count` eightbytes, even at length 0. */
static struct classes repeat_first_element_classes(struct classifier classifier, const struct vffi_type *array,
                                                   size_t offset, size_t count) {
  const struct vffi_type *element = array->element;
  struct classes first = vf_classify_as_gcc(classifier, element, offset);
  size_t period = get_max_size(count_eightbytes(offset, get_type_size(classifier, element)), 1);
  /* GCC classifies 1 x __int128 as one eightbyte, whose class an array repeats. In a record, GCC loses the second
   * eightbyte even in GCC-to-GCC calls; the engine does not reproduce that bug. */
  if (element->kind == VFFI_VECTOR && is_int128(element->element) &&
      has_quirk(classifier.rules, QUIRK_GCC_INT128_VECTOR_ONE_EIGHTBYTE))
    period = 1;
  struct classes classes = {};
  for (size_t i = 0; i < count; i++)
    classes.eightbytes[i] = first.eightbytes[i % period];
  return classes;
}

static struct classes classify_array(struct classifier classifier, const struct vffi_type *array, size_t offset,
                                     size_t count) {
  if (!get_type_size(classifier, array) || has_quirk(classifier.rules, QUIRK_GCC_ARRAY_REPEATS_FIRST_ELEMENT))
    return repeat_first_element_classes(classifier, array, offset, count);
  struct classes classes = {};
  size_t stride = get_type_size(classifier, array->element);
  for (size_t start = offset; start < offset + (array->count * stride); start += stride)
    merge_field_classes(&classes, vf_classify_as_gcc(classifier, array->element, start), (start / 8) - (offset / 8),
                        count);
  return classes;
}

struct classes vf_classify_as_gcc(struct classifier classifier, const struct vffi_type *type, size_t offset) {
  if (type->kind == VFFI_VECTOR)
    return classify_vector(classifier, type, offset);
  if (!is_aggregate(type))
    return classify_leaf(classifier, type, offset);
  size_t size = get_type_size(classifier, type);
  size_t count = count_eightbytes(offset, size);
  if (count > MAX_EIGHTBYTES) /* psABI 3.2.3, aggregate rule 1 */
    return IN_MEMORY;
  if (!count || (!size && !has_quirk(classifier.rules, QUIRK_GCC_ZERO_SIZE_MEMBER_CLASSIFIED)))
    return (struct classes){};
  auto classify_aggregate = is_record(type) ? classify_record : classify_array;
  return apply_post_merger(classify_aggregate(classifier, type, offset, count), count);
}

bool vf_does_gcc_drop_upper_half(const struct vffi_type *type, struct abi_rules *rules) {
  return is_record(type) && type->features & VFFI_HAS_VECTOR && type->features & VFFI_HAS_INT128 &&
         has_quirk(rules, QUIRK_GCC_INT128_VECTOR_ONE_EIGHTBYTE) &&
         vf_classify_as_gcc((struct classifier){rules, false, false}, type, 0).eightbytes[1] != NO_CLASS &&
         vf_classify_as_gcc((struct classifier){rules, false, true}, type, 0).eightbytes[1] == NO_CLASS;
}

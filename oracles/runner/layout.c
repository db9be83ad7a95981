#include "oracles/runner/layout.h"

#include <string.h>

#include "oracles/runner/memory.h"

constexpr size_t TYPE_HEADER_WORDS = 2; /* size and alignment */

struct layout_cursor *create_layout_cursors(const struct type_table *table) {
  struct layout_cursor *cursors = allocate_zeroed(table->count, sizeof *cursors);
  struct layout_cursor next = {};
  for (size_t i = 0; i < table->count; i++) {
    cursors[i] = next;
    next.word += TYPE_HEADER_WORDS;
    next.sample += has_lane_sample(table->types[i]);
    for (size_t k = 0; k < count_direct_members(table->types[i]); k++)
      advance_past_member(&next, &table->types[i]->members[k]);
  }
  return cursors;
}

static struct layout_cursor get_type_cursor(const struct test_signature *test, const struct vffi_type *type) {
  return test->cursors[vf_get_type_index(&test->table, type)];
}

struct layout_cursor get_member_cursor(const struct test_signature *test, const struct vffi_type *record) {
  struct layout_cursor cursor = get_type_cursor(test, get_underlying_type(record));
  return (struct layout_cursor){cursor.word + TYPE_HEADER_WORDS, cursor.sample};
}

struct abifuzz_layout get_type_layout(const struct test_signature *test, const struct endpoint *endpoint,
                                      const struct vffi_type *type) {
  if (type->kind == VFFI_SCALABLE) /* fixed by the architecture */
    return (struct abifuzz_layout){.size = test->target.sve_bits / (is_sve_predicate(type) ? 64 : 8) * type->count,
                                   .align = is_sve_predicate(type) ? 2 : 16};
  if (is_plain_array(type)) {
    struct abifuzz_layout element = get_type_layout(test, endpoint, type->element);
    return (struct abifuzz_layout){.size = element.size * type->count, .align = element.align};
  }
  const unsigned *words =
      is_scalar(type) ? endpoint->scalars[type->kind] : endpoint->layout + get_type_cursor(test, type).word;
  return (struct abifuzz_layout){words[SCALAR_SIZE], words[SCALAR_ALIGN],
                                 is_record(type) ? endpoint->layout + get_member_cursor(test, type).word : nullptr};
}

/* Returns the stride of long double lanes, from the UNIT_SAMPLES vector at `cursor`, which has only lane 1 set. */
static unsigned get_sampled_stride(const struct endpoint *endpoint, struct layout_cursor cursor) {
  const unsigned *long_double = endpoint->scalars[VFFI_LONG_DOUBLE];
  const uint8_t *sample = endpoint->samples[cursor.sample];
  size_t end = 1;
  while (end < endpoint->layout[cursor.word] && !(sample[end - 1] && !sample[end]))
    end++;
  size_t lane_size = long_double[SCALAR_DIGITS] == X87_DIGITS ? X87_BYTES : long_double[SCALAR_SIZE];
  return (unsigned)(end - get_min_size(end, lane_size));
}

size_t get_element_stride(const struct test_signature *test, const struct endpoint *endpoint,
                          const struct vffi_type *type) {
  return has_lane_sample(type) ? get_sampled_stride(endpoint, get_type_cursor(test, type))
                               : get_type_layout(test, endpoint, type->element).size;
}

static size_t count_set_bits(const uint8_t *bytes, size_t size) {
  size_t count = 0;
  for (size_t i = 0; i < size; i++)
    count += __builtin_popcount(bytes[i]);
  return count;
}

bool has_miscompiled_sample(const struct test_signature *test, const struct endpoint *endpoint) {
  for (size_t i = 0; test->signature->features & VFFI_HAS_WIDE_BIT_INT && i < test->table.count; i++) {
    const struct vffi_type *type = test->table.types[i];
    struct layout_cursor cursor = test->cursors[i];
    size_t size = endpoint->layout[cursor.word];
    for (size_t k = 0; type->features & VFFI_HAS_WIDE_BIT_INT && k < count_direct_members(type); k++) {
      const struct vffi_member *member = &type->members[k];
      if (member->is_bit_field && !member->is_padding &&
          count_set_bits(endpoint->samples[cursor.sample], size) != member->bit_width)
        return true;
      advance_past_member(&cursor, member);
    }
  }
  return false;
}

/* Stores `aspect` and its values `a` and `b` in `mismatch`, and returns whether `a` and `b` differ. */
static bool compare_layout_property(struct layout_mismatch *mismatch, enum layout_aspect aspect, unsigned a,
                                    unsigned b) {
  mismatch->aspect = aspect;
  mismatch->values[0] = a;
  mismatch->values[1] = b;
  return a != b;
}

static bool find_scalar_mismatch(const struct vffi_type *type, const struct endpoint *a, const struct endpoint *b,
                                 struct layout_mismatch *mismatch) {
  static const enum layout_aspect aspects[] = {
      [SCALAR_SIZE] = ASPECT_SIZE, [SCALAR_ALIGN] = ASPECT_ALIGN, [SCALAR_DIGITS] = ASPECT_FORMAT};
  type = get_underlying_type(type);
  if (has_elements(type))
    return find_scalar_mismatch(type->element, a, b, mismatch);
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    if (find_scalar_mismatch(type->members[i].type, a, b, mismatch))
      return true;
  mismatch->type_index = type->kind;
  for (size_t i = 0; is_scalar(type) && i < SCALAR_PROPERTY_COUNT; i++)
    if (compare_layout_property(mismatch, aspects[i], a->scalars[type->kind][i], b->scalars[type->kind][i]))
      return true;
  return false;
}

static unsigned find_first_set_bit(const uint8_t *bits, size_t size) {
  unsigned bit = 0;
  while (bit < 8 * size && !((bits[bit / 8] >> (bit % 8)) & 1))
    bit++;
  return bit;
}

static bool find_type_mismatch(const struct vffi_type *type, struct layout_cursor cursor, const struct endpoint *a,
                               const struct endpoint *b, struct layout_mismatch *mismatch) {
  size_t size = a->layout[cursor.word];
  if (type->kind == VFFI_SCALABLE)
    return false;
  if (compare_layout_property(mismatch, ASPECT_SIZE, a->layout[cursor.word], b->layout[cursor.word]) ||
      compare_layout_property(mismatch, ASPECT_ALIGN, a->layout[cursor.word + 1], b->layout[cursor.word + 1]) ||
      (has_lane_sample(type) &&
       compare_layout_property(mismatch, ASPECT_STRIDE, get_sampled_stride(a, cursor), get_sampled_stride(b, cursor))))
    return true;
  cursor.word += TYPE_HEADER_WORDS;
  for (mismatch->member_index = 0; mismatch->member_index < count_direct_members(type); mismatch->member_index++) {
    const struct vffi_member *member = &type->members[mismatch->member_index];
    if (!member->is_bit_field &&
        compare_layout_property(mismatch, ASPECT_OFFSET, a->layout[cursor.word], b->layout[cursor.word]))
      return true;
    if (member->is_bit_field && !member->is_padding) {
      const uint8_t *a_bits = a->samples[cursor.sample];
      const uint8_t *b_bits = b->samples[cursor.sample];
      compare_layout_property(mismatch, ASPECT_BITS, find_first_set_bit(a_bits, size),
                              find_first_set_bit(b_bits, size));
      if (memcmp(a_bits, b_bits, size) != 0)
        return true;
    }
    advance_past_member(&cursor, member);
  }
  return false;
}

bool find_layout_mismatch(const struct test_signature *test, const struct endpoint *a, const struct endpoint *b,
                          struct layout_mismatch *mismatch) {
  mismatch->is_scalar = true;
  for (size_t i = 0; i <= test->signature->count; i++)
    if (find_scalar_mismatch(get_value_type(test->signature, i), a, b, mismatch))
      return true;
  mismatch->is_scalar = false;
  for (mismatch->type_index = 0; mismatch->type_index < test->table.count; mismatch->type_index++)
    if (find_type_mismatch(test->table.types[mismatch->type_index], test->cursors[mismatch->type_index], a, b,
                           mismatch))
      return true;
  return false;
}

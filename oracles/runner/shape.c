#include "oracles/runner/shape.h"

#include "oracles/model/leaves.h"
#include "oracles/runner/layout.h"
#include "oracles/runner/memory.h"
#include "oracles/runner/output.h"

struct shape_builder {
  const struct test_signature *test;
  const struct endpoint *endpoint;
  struct shape *shape;
};

static void add_scalar_leaf(const struct shape_builder *builder, const struct vffi_type *type, size_t offset,
                            size_t size) {
  struct leaf leaf = {
      .offset = (uint32_t)offset, .size = (uint8_t)size, .format = is_floating(type) ? LEAF_IEEE : LEAF_INTEGER};
  if (type->kind == VFFI_BOOL || type->kind == VFFI_BF16)
    leaf.format = type->kind == VFFI_BOOL ? LEAF_BOOL : LEAF_BFLOAT;
  if (type->kind == VFFI_LONG_DOUBLE && builder->endpoint->scalars[VFFI_LONG_DOUBLE][SCALAR_DIGITS] == X87_DIGITS) {
    leaf.format = LEAF_X87;
    leaf.size = X87_BYTES;
  }
  APPEND(builder->shape->leaves, builder->shape->leaf_count, leaf);
}

/* Appends an integer of `bit_width` bits and `size` bytes as 128-bit leaves. `leaf` is the template for the first. */
static void add_integer_leaves(struct shape *shape, struct leaf leaf, size_t bit_width, size_t size) {
  for (size_t remaining = count_integer_leaves(bit_width); remaining; remaining--) {
    struct leaf part = leaf;
    part.size = (uint8_t)get_min_size(size, remaining > 1 ? 16 : MAX_LEAF_BYTES);
    part.unused_bits = remaining > 1 ? 0 : leaf.unused_bits;
    APPEND(shape->leaves, shape->leaf_count, part);
    size -= part.size;
    leaf.offset += part.size;
    leaf.bit_field_mask = leaf.bit_field_mask ? leaf.bit_field_mask + part.size : nullptr;
  }
}

static void add_bit_field_leaves(struct shape *shape, const uint8_t *sample, size_t bit_width, size_t record_size,
                                 size_t record_offset) {
  size_t begin = 0;
  while (begin < record_size && !sample[begin])
    begin++;
  size_t end = begin;
  while (end < record_size && sample[end])
    end++;
  struct leaf leaf = {
      .offset = (uint32_t)(record_offset + begin), .format = LEAF_INTEGER, .bit_field_mask = sample + begin};
  add_integer_leaves(shape, leaf, bit_width, end - begin);
}

static void add_leaves(const struct shape_builder *builder, const struct vffi_type *type, size_t offset) {
  const struct endpoint *endpoint = builder->endpoint;
  type = get_underlying_type(type);
  size_t size = get_type_layout(builder->test, endpoint, type).size;
  if (is_record(type)) {
    struct layout_cursor cursor = get_member_cursor(builder->test, type);
    for (size_t i = 0; i < type->count; i++) {
      const struct vffi_member *member = &type->members[i];
      if (!member->is_bit_field)
        add_leaves(builder, member->type, offset + endpoint->layout[cursor.word]);
      else if (!member->is_padding)
        add_bit_field_leaves(builder->shape, endpoint->samples[cursor.sample], member->bit_width, size, offset);
      advance_past_member(&cursor, member);
    }
  } else if (has_elements(type)) {
    size_t stride = get_element_stride(builder->test, endpoint, type);
    for (size_t i = 0; stride && i < type->count; i++)
      add_leaves(builder, type->element, offset + (i * stride));
  } else if (type->kind == VFFI_SCALABLE) {
    const struct vffi_type *lane = is_sve_predicate(type) ? vffi_scalar(VFFI_UCHAR) : type->element;
    for (size_t lane_offset = 0; lane_offset < size; lane_offset += get_lane_size(lane))
      add_scalar_leaf(builder, lane, offset + lane_offset, get_lane_size(lane));
  } else if (type->kind == VFFI_BIT_INT) {
    struct leaf leaf = {.offset = (uint32_t)offset,
                        .format = type->count == 1 ? LEAF_BOOL : LEAF_INTEGER,
                        .unused_bits = -type->count % 8};
    add_integer_leaves(builder->shape, leaf, type->count, (type->count + 7) / 8);
  } else if (type->kind != VFFI_VOID) {
    add_scalar_leaf(builder, type, offset, size);
  }
}

bool init_shape(struct shape *shape, const struct test_signature *test, const struct endpoint *endpoint) {
  *shape = (struct shape){.value_count = test->signature->count + 1};
  shape->values = allocate_zeroed(shape->value_count + 1, sizeof *shape->values);
  for (size_t i = 0, leaf_count = 0; i < shape->value_count; i++) {
    const struct vffi_type *type = get_value_type(test->signature, i);
    struct abifuzz_layout layout = get_type_layout(test, endpoint, type);
    size_t underlying_align = get_max_size(get_type_layout(test, endpoint, get_underlying_type(type)).align, 1);
    shape->values[i] = (struct value_shape){
        type, shape->size, layout.size, get_max_size(layout.align, 1), underlying_align, shape->leaf_count};
    shape->size = round_up(shape->size + layout.size, 8);
    leaf_count += count_leaves(type);
    if (shape->size > MAX_CALL_BYTES || leaf_count > MAX_CALL_BYTES)
      return false;
    add_leaves(&(struct shape_builder){test, endpoint, shape}, type, shape->values[i].offset);
  }
  shape->values[shape->value_count].first_leaf = shape->leaf_count;
  shape->mask = allocate_zeroed(shape->size, 1);
  for (size_t i = 0; i < shape->leaf_count; i++) {
    const struct leaf *leaf = &shape->leaves[i];
    if (leaf->offset + leaf->size > shape->size)
      exit_with_error("invalid compiler layout: leaf %zu ends at offset %u; expected at most %zu", i,
                      leaf->offset + leaf->size, shape->size);
    for (size_t k = 0; k < leaf->size; k++)
      shape->mask[leaf->offset + k] |= get_leaf_mask(leaf, k);
  }
  return true;
}

void free_shape(struct shape *shape) {
  free(shape->values);
  free(shape->leaves);
  free(shape->mask);
}

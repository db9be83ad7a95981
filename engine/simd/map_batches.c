/* Runs the remainder iterations of a vffi_map, and all iterations of one without generated code. Elements are copied
 * through a call_buffer, so that no byte outside the operands is accessed. */
#include "engine/simd/map.h"

struct position {
  size_t row, column;
};

/* Copies `count` elements of `size` bytes between `lanes` and `operand`, in row-major order from `position` within
 * `range`. Returns the position after the last element. */
static struct position copy_elements(enum direction direction, uint8_t *lanes, size_t size, struct vffi_operand operand,
                                     struct element_range range, struct position position, size_t count) {
  while (count) {
    size_t run_length = get_min_size(count, range.end_column - position.column);
    uint8_t *elements = get_row_address(operand, position.row) + (position.column * size);
    memcpy(direction == LOAD ? lanes : elements, direction == LOAD ? elements : lanes, run_length * size);
    lanes += run_length * size;
    count -= run_length;
    position.column += run_length;
    if (position.column == range.end_column)
      position = (struct position){position.row + 1, range.first_column};
  }
  return position;
}

/* Pads `lanes`, the buffer of `operand` (a multiple of 16 bytes), with the operand's identity if `map->is_convergent`,
 * and otherwise with the element at `first`, so that padding lanes cannot make `map->fn` trap. */
static void pad_lanes(const struct vffi_map *map, size_t operand, uint8_t *lanes, const uint8_t *first) {
  static const uint64_t broadcast_multipliers[] = {
      [1] = 0x0101010101010101, [2] = 0x0001000100010001, [4] = 0x0000000100000001, [8] = 1};
  struct loop_operand shape = map->body.operands[operand];
  const uint8_t *element = map->is_convergent ? (const uint8_t *)&map->identities[operand] : first;
  uint64_t word = 0;
  for (size_t i = shape.element_bytes; i--;)
    word = (word << 8) | element[i];
  word *= broadcast_multipliers[shape.element_bytes];
  for (size_t offset = 0; offset < shape.bytes; offset += 16)
    memcpy(lanes + offset, (uint64_t[]){word, word}, 16);
}

static size_t count_next_call_elements(const struct vffi_map *map, struct element_range range, struct position position,
                                       size_t max_batch_size) {
  size_t later_rows = map->is_convergent ? 0 : get_min_size(range.end_row - position.row - 1, max_batch_size);
  size_t later_elements = later_rows * get_min_size(range.end_column - range.first_column, max_batch_size);
  return get_min_size(range.end_column - position.column + later_elements, max_batch_size);
}

void vf_run_map_buffered(const struct vffi_map *map, const struct vffi_operand *operands, struct element_range range,
                         size_t max_batch_size) {
  const struct loop_body *body = &map->body;
  struct call_buffer buffer;
  void *values[1 + VFFI_MAX_MAP_PARAMS];
  for (size_t i = 1; i < body->placement->value_count; i++) {
    struct value_source source = body->sources[i];
    values[i] = body->operands[source.operand].element_bytes
                    ? buffer.bytes + map->buffer_offsets[source.operand] + source.offset
                    : (void *)operands[source.operand].data;
  }
  struct position position = {range.first_row, range.first_column};
  while (position.row < range.end_row && position.column < range.end_column) {
    size_t count = count_next_call_elements(map, range, position, max_batch_size);
    for (size_t i = 1; i < body->operand_count; i++) {
      uint8_t *lanes = buffer.bytes + map->buffer_offsets[i];
      size_t element_size = body->operands[i].element_bytes;
      if (!element_size)
        continue;
      if (count < body->lane_count)
        pad_lanes(map, i, lanes, get_row_address(operands[i], position.row) + (position.column * element_size));
      copy_elements(LOAD, lanes, element_size, operands[i], range, position, count);
    }
    if (map->stub)
      map->stub(map->fn, buffer.bytes, values + 1);
    else
      vffi_call(map->plan, map->fn, buffer.bytes, values + 1);
    position = copy_elements(STORE, buffer.bytes, body->operands->element_bytes, *operands, range, position, count);
  }
}

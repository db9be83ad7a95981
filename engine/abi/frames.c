#include "engine/abi/frames.h"

/* Returns the offset of a new slot in `frame`. `size` is rounded up to 8, so that a whole register can be stored. */
static uint32_t allocate_slot(struct frame *frame, size_t size, size_t align) {
  size_t offset = round_up(frame->size, align);
  frame->size = (uint32_t)(offset + round_up(size, 8));
  frame->align = (uint32_t)get_max_size(frame->align, align);
  return (uint32_t)offset;
}

/* The maximum size and alignment among the `is_all_padding` values of `placement`, since a callee may use the address
 * of one padding-only value as that of another. */
static struct frame get_padding_only_value_extent(const struct placement *placement) {
  struct frame extent = {};
  for (size_t i = 0; i < placement->value_count; i++) {
    const struct placed_value *value = &placement->values[i];
    extent.size = (uint32_t)get_max_size(extent.size, value->is_all_padding ? value->size : 0);
    extent.align = (uint32_t)get_max_size(extent.align, value->is_all_padding ? value->passed_align : 0);
  }
  return extent;
}

static struct frame compute_call_frame(struct placement *placement) {
  /* Apple packs stack arguments, but a call writes the last one with an 8-byte store, which needs 7 extra bytes. */
  struct frame frame = {.size = placement->stack_size, .align = placement->stack_align};
  if (placement->target.abi == VFFI_AARCH64_APPLE && placement->stack_size)
    frame.size = placement->stack_size + 7;
  const struct placed_value *result = placement->values;
  bool is_needed = frame.size || (result->piece_count && !is_by_reference(result));
  struct frame padding_extent = get_padding_only_value_extent(placement);
  frame.result_address_offset = allocate_slot(&frame, 8, 8);
  for (size_t i = needs_result_copy(result) ? 0 : 1; i < placement->value_count; i++) {
    const struct placed_value *value = &placement->values[i];
    struct frame minimum = value->is_all_padding ? padding_extent : (struct frame){};
    for (size_t k = 0; k < value->piece_count; k++) {
      if (!value->pieces[k].by_reference)
        continue;
      /* LLVM reads even a vector of less than 16 bytes with one aligned 16-byte load. */
      value->pieces[k].copy_offset =
          allocate_slot(&frame, get_max_size(get_max_size(value->pieces[k].size, minimum.size), 16),
                        get_max_size(get_max_size(value->align, value->passed_align), get_max_size(minimum.align, 16)));
      is_needed = true;
    }
  }
  frame.size = is_needed ? (uint32_t)round_up(frame.size, frame.align) : 0;
  return frame;
}

/* Whether a closure can use `value` without a copy. Callers guarantee at most 16-byte alignment: GCC aligns temporaries
 * only as the ISA level requires, and Clang's stack arguments lose their alignment in a function that uses alloca. */
static bool can_use_value_in_place(const struct placed_value *value) {
  if (value->is_all_padding || value->piece_count != 1 || value->pieces[0].size != value->size ||
      value->align > get_min_size(value->passed_align, 16))
    return false;
  return is_by_reference(value) ||
         (value->pieces[0].location == ON_STACK && value->pieces[0].register_or_offset % value->align == 0);
}

static size_t get_register_save_area_size(const struct placement *placement) {
  size_t sve_size = placement->target.sve_bits / 8;
  const size_t sizes[] = {[PRESERVE_WIN64] = (10 * 16) + (2 * 8),                  /* xmm6-xmm15, rsi, rdi */
                          [PRESERVE_VECTOR_PCS] = (size_t)16 * 16,                 /* q8-q23 */
                          [PRESERVE_SVE] = (16 * sve_size) + (12 * sve_size / 8)}; /* z8-z23, p4-p15 */
  return sizes[placement->preserved];
}

static struct frame compute_closure_frame(struct placement *placement) {
  struct frame frame = {.size = (uint32_t)(8 * (placement->value_count - 1)), .align = 16};
  frame.result_address_offset = allocate_slot(&frame, is_by_reference(placement->values) ? 8 : 0, 8);
  frame.preserved_offset = placement->preserved ? allocate_slot(&frame, get_register_save_area_size(placement), 16) : 0;
  for (struct placed_value *value = placement->values; value < placement->values + placement->value_count; value++) {
    size_t store_end = value->piece_count ? value->pieces[value->piece_count - 1].offset + 8 : 0;
    size_t size = get_max_size(value->size, store_end);
    value->slot_offset =
        can_use_value_in_place(value) ? IN_PLACE_SLOT : allocate_slot(&frame, size, get_max_size(value->align, 8));
  }
  frame.size = (uint32_t)round_up(frame.size, frame.align);
  return frame;
}

static enum move_kind select_move_kind(const struct placed_value *value, const struct piece *piece) {
  static constexpr enum move_kind word_moves[ON_STACK + 1] = {
      [IN_GPR] = WORD_IN_GPR, [IN_VECTOR] = WORD_IN_VECTOR, [ON_STACK] = WORD_ON_STACK};
  if (piece->register_offset || piece->by_reference || piece->is_duplicate || value->narrow_width)
    return OTHER_MOVE;
  if (piece->size == 16 && piece->location == IN_VECTOR)
    return QUAD_IN_VECTOR;
  return piece->size >= 4 && piece->size <= 8 ? word_moves[piece->location] : OTHER_MOVE;
}

struct frames vf_compute_frames(struct placement *placement) {
  for (size_t i = 0; i < placement->value_count; i++) {
    struct placed_value *value = &placement->values[i];
    for (struct piece *piece = value->pieces; piece < value->pieces + value->piece_count; piece++) {
      piece->value_index = (uint16_t)i;
      piece->move = select_move_kind(value, piece);
    }
  }
  return (struct frames){compute_call_frame(placement), compute_closure_frame(placement)};
}

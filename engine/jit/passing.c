#include "engine/jit/passing.h"

struct emitter vf_begin_function(struct code *code, const struct placement *placement) {
  const struct backend *backend = is_aarch64_abi(placement->target.abi) ? &vf_aarch64_backend : &vf_x86_64_backend;
  backend->emit_landing_pad(code);
  return (struct emitter){.code = code, .backend = backend, .placement = placement, .scratch = backend->data};
}

/* Copies `piece` to its stack slot. Slots are filled in ascending order, so the next overwrites any excess bytes. */
static void pass_piece_in_memory(struct emitter *emitter, const struct placed_value *value, struct piece piece,
                                 struct memory from) {
  const struct backend *backend = emitter->backend;
  struct memory slot = get_frame_slot(emitter, piece.register_or_offset);
  if (piece.by_reference) {
    backend->copy_memory(emitter, get_frame_slot(emitter, piece.copy_offset), from, piece.size, true);
    if (piece.location != ON_STACK)
      return;
    emit_load_address(emitter, backend->data, get_frame_slot(emitter, piece.copy_offset));
  } else if (value->narrow_width) {
    backend->transfer_piece(emitter, LOAD, value,
                            (struct piece){.size = piece.size, .register_or_offset = backend->data}, from);
  } else {
    backend->copy_memory(emitter, slot, from, piece.size, true);
    return;
  }
  emit_store(emitter, backend->data, slot);
}

bool vf_is_read_in_phase(enum phase phase, const struct placed_value *value) {
  for (size_t i = 0; i < value->piece_count; i++)
    if (get_transfer_phase(&value->pieces[i]) == phase)
      return true;
  return false;
}

void vf_pass_value(struct emitter *emitter, enum phase phase, const struct placed_value *value, struct memory from) {
  for (size_t i = 0; i < value->piece_count; i++) {
    const struct piece *piece = &value->pieces[i];
    if (phase == TO_GPRS && piece->by_reference && piece->location == IN_GPR)
      emit_load_address(emitter, piece->register_or_offset, get_frame_slot(emitter, piece->copy_offset));
    if (get_transfer_phase(piece) != phase)
      continue;
    if (phase == TO_MEMORY)
      pass_piece_in_memory(emitter, value, *piece, add_offset(from, piece->offset));
    else
      emitter->backend->transfer_piece(emitter, LOAD, value, *piece, add_offset(from, piece->offset));
  }
}

/* x87 pieces are loaded in reverse order, so that the first piece is in st0 after the last load. */
void vf_transfer_result(struct emitter *emitter, enum direction direction, struct memory memory) {
  const struct placed_value *result = emitter->placement->values;
  emitter->scratch = emitter->backend->callee;
  for (size_t i = 0; i < result->piece_count; i++) {
    bool is_reversed = direction == LOAD && result->pieces[i].location == IN_X87;
    struct piece piece = result->pieces[is_reversed ? result->piece_count - 1 - i : i];
    emitter->backend->transfer_piece(emitter, direction, result, piece, add_offset(memory, piece.offset));
  }
}

#include "engine/jit/stubs.h"

#include "engine/jit/passing.h"

/* ---- Calls ---- */

static void pass_arguments(struct emitter *emitter, enum phase phase) {
  for (size_t i = 1; i < emitter->placement->value_count; i++) {
    const struct placed_value *value = &emitter->placement->values[i];
    if (vf_is_read_in_phase(phase, value))
      load_pointer(emitter, make_memory_operand(emitter->backend->arguments, 8 * (i - 1)));
    vf_pass_value(emitter, phase, value, get_pointee_operand(emitter));
  }
}

static void store_result(struct emitter *emitter, struct memory address) {
  const struct backend *backend = emitter->backend;
  const struct placed_value *result = emitter->placement->values;
  if (needs_result_copy(result)) {
    load_pointer(emitter, address);
    backend->copy_memory(emitter, get_pointee_operand(emitter), get_frame_slot(emitter, result->pieces[0].copy_offset),
                         result->pieces[0].size, false);
  } else if (result->piece_count && !is_by_reference(result)) {
    emit_load(emitter, backend->arguments, address);
    vf_transfer_result(emitter, STORE, make_memory_operand(backend->arguments, 0));
  }
}

/* If `frames->call.size` is 0, the stub makes a tail call. */
void vf_emit_call_stub(struct code *code, const struct placement *placement, const struct frames *frames) {
  struct emitter emitter = vf_begin_function(code, placement);
  const struct backend *backend = emitter.backend;
  const struct placed_value *result = placement->values;
  struct frame frame = frames->call;
  struct memory result_address = get_frame_slot(&emitter, frame.result_address_offset);
  if (frame.size)
    backend->emit_prologue(code, frame);
  if (frame.size && result->piece_count)
    emit_store(&emitter, backend->host_arguments[1], result_address);
  backend->move_gpr(code, backend->callee, backend->host_arguments[0]);
  backend->move_gpr(code, backend->arguments, backend->host_arguments[2]);
  if (!frame.size && is_by_reference(result))
    backend->move_gpr(code, result->pieces[0].register_or_offset, backend->host_arguments[1]);
  pass_arguments(&emitter, TO_MEMORY);
  backend->clear_upper_vector_state(&emitter);
  pass_arguments(&emitter, TO_VECTORS);
  pass_arguments(&emitter, TO_GPRS);
  if (needs_result_copy(result))
    emit_load_address(&emitter, result->pieces[0].register_or_offset,
                      get_frame_slot(&emitter, result->pieces[0].copy_offset));
  else if (frame.size && is_by_reference(result))
    emit_load(&emitter, result->pieces[0].register_or_offset, result_address);
  if (placement->passes_vector_count)
    backend->set_vector_count(code, placement->vector_register_count);
  backend->emit_branch(code, frame.size ? BRANCH_CALL : BRANCH_JUMP, backend->callee);
  if (!frame.size)
    return;
  store_result(&emitter, result_address);
  backend->clear_upper_vector_state(&emitter);
  backend->emit_epilogue(code, frame);
}

/* ---- Closures ---- */

static struct memory get_incoming_stack_slot(const struct emitter *emitter, size_t offset) {
  return make_memory_operand(emitter->backend->fp, emitter->backend->unwind.caller_sp_offset + offset);
}

/* Saves the register pieces of `value` in its frame slot, or at `entry` for IN_PLACE_SLOT. For a by-reference piece,
 * the pointer is saved temporarily in the slot that will receive the pointee. */
static void store_register_pieces(struct emitter *emitter, const struct placed_value *value, struct memory entry) {
  for (size_t i = 0; i < value->piece_count && !value->is_all_padding; i++) {
    struct piece piece = value->pieces[i];
    if (piece.location == ON_STACK || piece.is_duplicate)
      continue;
    if (piece.location == IN_GPR)
      piece.size = 8;
    struct memory to =
        value->slot_offset == IN_PLACE_SLOT ? entry : get_frame_slot(emitter, value->slot_offset + piece.offset);
    emitter->backend->transfer_piece(emitter, STORE, value, piece, to);
  }
}

static void copy_memory_pieces(struct emitter *emitter, const struct placed_value *value) {
  for (size_t i = 0; i < value->piece_count && !value->is_all_padding; i++) {
    const struct piece *piece = &value->pieces[i];
    struct memory to = get_frame_slot(emitter, value->slot_offset + piece->offset);
    struct memory from = piece->location == ON_STACK ? get_incoming_stack_slot(emitter, piece->register_or_offset) : to;
    if (piece->by_reference)
      load_pointer(emitter, from);
    if (get_transfer_phase(piece) == TO_MEMORY)
      emitter->backend->copy_memory(emitter, to, piece->by_reference ? get_pointee_operand(emitter) : from, piece->size,
                                    value->piece_count == 1);
  }
}

/* Copies the stack and by-reference pieces of `value`, and stores its address in argument array element `entry`. */
static void store_argument_address(struct emitter *emitter, const struct placed_value *value, struct memory entry) {
  const struct backend *backend = emitter->backend;
  if (value->slot_offset != IN_PLACE_SLOT) {
    copy_memory_pieces(emitter, value);
    emit_load_address(emitter, backend->pointer, get_frame_slot(emitter, value->slot_offset));
  } else if (value->pieces[0].location != ON_STACK) {
    return;
  } else if (value->pieces[0].by_reference) {
    load_pointer(emitter, get_incoming_stack_slot(emitter, value->pieces[0].register_or_offset));
  } else {
    emit_load_address(emitter, backend->pointer, get_incoming_stack_slot(emitter, value->pieces[0].register_or_offset));
  }
  emit_store(emitter, backend->pointer, entry);
}

static void call_handler(struct emitter *emitter, struct memory result_address) {
  const struct backend *backend = emitter->backend;
  const struct placed_value *result = emitter->placement->values;
  if (result->slot_offset == IN_PLACE_SLOT)
    emit_load(emitter, backend->host_arguments[0], result_address);
  else
    emit_load_address(emitter, backend->host_arguments[0], get_frame_slot(emitter, result->slot_offset));
  backend->move_gpr(emitter->code, backend->host_arguments[1], backend->sp);
  emit_load(emitter, backend->host_arguments[2], make_memory_operand(backend->closure, CLOSURE_USER_OFFSET));
  emit_load(emitter, backend->callee, make_memory_operand(backend->closure, CLOSURE_HANDLER_OFFSET));
  backend->emit_branch(emitter->code, BRANCH_CALL, backend->callee);
  if (is_by_reference(result) && result->slot_offset != IN_PLACE_SLOT && !result->is_all_padding) {
    load_pointer(emitter, result_address);
    backend->copy_memory(emitter, get_pointee_operand(emitter), get_frame_slot(emitter, result->slot_offset),
                         result->pieces[0].size, false);
  }
}

void vf_emit_closure_stub(struct code *code, const struct placement *placement, const struct frames *frames) {
  struct emitter emitter = vf_begin_function(code, placement);
  const struct backend *backend = emitter.backend;
  const struct placed_value *result = placement->values;
  struct frame frame = frames->closure;
  struct memory result_address = get_frame_slot(&emitter, frame.result_address_offset);
  emitter.scratch = backend->callee;
  backend->emit_prologue(code, frame);
  backend->transfer_preserved_registers(&emitter, STORE, get_frame_slot(&emitter, frame.preserved_offset));
  if (is_by_reference(result))
    emit_store(&emitter, result->pieces[0].register_or_offset, result_address);
  for (size_t i = 1; i < placement->value_count; i++)
    store_register_pieces(&emitter, &placement->values[i], get_frame_slot(&emitter, 8 * (i - 1)));
  for (size_t i = 1; i < placement->value_count; i++)
    store_argument_address(&emitter, &placement->values[i], get_frame_slot(&emitter, 8 * (i - 1)));
  backend->clear_upper_vector_state(&emitter);
  call_handler(&emitter, result_address);
  backend->clear_upper_vector_state(&emitter);
  backend->transfer_preserved_registers(&emitter, LOAD, get_frame_slot(&emitter, frame.preserved_offset));
  if (!is_by_reference(result))
    vf_transfer_result(&emitter, LOAD, get_frame_slot(&emitter, result->slot_offset));
  else if (backend->hidden_result != NO_REGISTER)
    emit_load(&emitter, backend->hidden_result, result_address);
  backend->emit_epilogue(code, frame);
}

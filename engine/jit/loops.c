#include "engine/jit/loops.h"

#include "engine/jit/passing.h"

/* How an operand's tile (its elements for one call) is moved between memory and the argument or result locations. */
enum transfer_mode {
  TRANSFER_IN_REGISTER, /* the tile is loaded row by row into the register of the operand's first argument */
  TRANSFER_IN_PLACE,    /* the pieces are read directly from the operand's memory */
  TRANSFER_VIA_FRAME,   /* the rows are copied to a frame slot, from which the pieces are read */
};

/* A 64-bit loop variable. Variables that change on every call get the free `unwind.loop_registers`, because keeping
 * them in memory slows a loop with a fast callee by about 20%. */
struct variable {
  unsigned reg; /* NO_REGISTER if the variable is in `slot` */
  struct memory slot;
};

struct operand_slots {
  enum transfer_mode mode;
  struct variable cursor;
  struct memory next_row, stride, tile;
};

struct loop {
  struct emitter emitter;
  const struct loop_body *body;
  struct tile tile;
  struct frame frame;
  size_t used_register_count;
  struct memory fn, tiles_per_row;
  struct variable remaining_rows, remaining_tiles;
  struct operand_slots operands[MAX_LOOP_OPERANDS];
};

static size_t get_row_size(const struct loop *loop, size_t operand) {
  return loop->tile.columns * loop->body->operands[operand].element_bytes;
}

static bool is_tile_padded(const struct loop *loop) {
  return loop->tile.rows * loop->tile.columns < loop->body->lane_count;
}

/* ---- Frame layout ---- */

static bool is_single_register_value(const struct loop *loop, size_t value_index) {
  const struct placed_value *value = &loop->emitter.placement->values[value_index];
  size_t operand = loop->body->sources[value_index].operand;
  const struct piece *piece = value->pieces;
  if (value->piece_count != 1 || piece->by_reference || piece->register_offset ||
      piece->size != loop->body->operands[operand].bytes)
    return false;
  if (loop->tile.rows == 1)
    return piece->location == IN_VECTOR || piece->location == IN_SCALABLE;
  return piece->location == IN_VECTOR &&
         loop->emitter.backend->can_transfer_rows(&loop->emitter, get_row_size(loop, operand));
}

static enum transfer_mode select_transfer_mode(const struct loop *loop, size_t operand) {
  if (!get_row_size(loop, operand))
    return TRANSFER_IN_PLACE;
  if (is_tile_padded(loop))
    return TRANSFER_VIA_FRAME;
  bool fits_registers = true;
  size_t use_count = 0;
  for (size_t i = 0; i < loop->emitter.placement->value_count; i++) {
    if (loop->body->sources[i].operand == operand) {
      fits_registers &= is_single_register_value(loop, i);
      use_count += !loop->body->sources[i].offset;
    }
  }
  if (fits_registers)
    return TRANSFER_IN_REGISTER;
  bool may_be_misaligned =
      !operand && loop->tile.allows_misaligned_output && is_by_reference(loop->emitter.placement->values);
  return loop->tile.rows > 1 || use_count > 1 || may_be_misaligned ? TRANSFER_VIA_FRAME : TRANSFER_IN_PLACE;
}

static struct memory reserve_slot(struct loop *loop, size_t size, size_t align) {
  size_t offset = round_up(loop->frame.size, align);
  loop->frame.size = (uint32_t)(offset + size);
  loop->frame.align = (uint32_t)get_max_size(loop->frame.align, align);
  return get_frame_slot(&loop->emitter, offset);
}

/* A loop with multi-row tiles often makes only one call, so saving callee-saved registers would make it slower. */
static bool uses_loop_registers(const struct loop *loop) {
  return loop->tile.rows == 1;
}

static struct variable allocate_variable(struct loop *loop, bool is_updated_per_call) {
  if (is_updated_per_call && uses_loop_registers(loop) && loop->used_register_count < LOOP_REGISTER_COUNT)
    return (struct variable){.reg = loop->emitter.backend->unwind.loop_registers[loop->used_register_count++]};
  return (struct variable){NO_REGISTER, reserve_slot(loop, 8, 8)};
}

/* Computes `loop->frame`. From low to high addresses: `call_frame`, loop variables, tiles and saved registers. */
static void lay_out_loop_frame(struct loop *loop) {
  loop->frame = loop->body->call_frame;
  loop->fn = reserve_slot(loop, 8, 8);
  loop->tiles_per_row = reserve_slot(loop, 8, 8);
  loop->remaining_tiles = allocate_variable(loop, true);
  for (size_t i = 0; i < loop->body->operand_count; i++) {
    struct operand_slots *slots = &loop->operands[i];
    slots->mode = select_transfer_mode(loop, i);
    slots->cursor = allocate_variable(loop, get_row_size(loop, i));
    slots->next_row = reserve_slot(loop, 8, 8);
    slots->stride = reserve_slot(loop, 8, 8);
  }
  loop->remaining_rows = allocate_variable(loop, true);
  for (size_t i = 0; i < loop->body->operand_count; i++)
    if (loop->operands[i].mode == TRANSFER_VIA_FRAME)
      loop->operands[i].tile = reserve_slot(loop, loop->body->operands[i].bytes, loop->body->operands[i].align);
  reserve_slot(loop, (size_t)8 * LOOP_REGISTER_COUNT, 8);
  reserve_slot(loop, 0, get_max_size(loop->frame.align, 16));
}

static void transfer_loop_registers(struct loop *loop, enum direction direction) {
  const struct backend *backend = loop->emitter.backend;
  for (int i = 0; uses_loop_registers(loop) && i < LOOP_REGISTER_COUNT; i++)
    backend->transfer_word(loop->emitter.code, direction, backend->unwind.loop_registers[i],
                           (struct memory){backend->fp, -8 * (i + 1)});
}

/* Returns the register of `variable`. If `variable` is in memory, emits a load into `scratch` and returns `scratch`. */
static unsigned load_variable(struct emitter *emitter, struct variable variable, unsigned scratch) {
  if (variable.reg != NO_REGISTER)
    return variable.reg;
  emit_load(emitter, scratch, variable.slot);
  return scratch;
}

static void store_variable(struct emitter *emitter, struct variable variable, unsigned from) {
  if (variable.reg == NO_REGISTER)
    emit_store(emitter, from, variable.slot);
  else if (variable.reg != from)
    emitter->backend->move_gpr(emitter->code, variable.reg, from);
}

static void increment_variable(struct emitter *emitter, struct variable variable, size_t amount) {
  unsigned reg = load_variable(emitter, variable, emitter->backend->pointer);
  emit_load_address(emitter, reg, make_memory_operand(reg, amount));
  store_variable(emitter, variable, reg);
}

static void decrement_variable(struct emitter *emitter, struct variable counter, size_t step) {
  unsigned reg = load_variable(emitter, counter, emitter->backend->pointer);
  emitter->backend->decrement_counter(emitter->code, reg, step);
  store_variable(emitter, counter, reg);
}

/* ---- The call for one tile. `tile_index` is the tile's offset, in tiles, from each operand's `cursor`. ---- */

/* Moves tile `tile_index` between the memory of `operand` and the register of `in_register` or, if `in_register` is
 * null, the operand's frame slot. For a multi-row tile, also advances the operand's `cursor` past the tile's rows. */
static void transfer_tile(struct loop *loop, enum direction direction, size_t operand, size_t tile_index,
                          const struct placed_value *in_register) {
  struct emitter *emitter = &loop->emitter;
  const struct backend *backend = emitter->backend;
  const struct operand_slots *slots = &loop->operands[operand];
  size_t size = get_row_size(loop, operand);
  bool is_packed = loop->tile.rows > 1;
  struct memory row = make_memory_operand(load_variable(emitter, slots->cursor, backend->pointer), tile_index * size);
  if (is_packed)
    emit_load(emitter, backend->arguments, slots->stride);
  for (size_t offset = 0; offset < loop->tile.rows * size; offset += size) {
    struct memory copy = add_offset(slots->tile, offset);
    if (!in_register)
      backend->copy_memory(emitter, direction == LOAD ? copy : row, direction == LOAD ? row : copy, size, false);
    else if (is_packed)
      backend->transfer_row(emitter, direction, in_register->pieces->register_or_offset, offset, size, row);
    else
      backend->transfer_piece(emitter, direction, in_register, *in_register->pieces, row);
    if (is_packed)
      backend->add_gpr(emitter->code, row.base, backend->arguments);
  }
  if (is_packed)
    store_variable(emitter, slots->cursor, row.base);
}

static void pass_value_in_register(struct loop *loop, size_t value_index, size_t tile_index) {
  const struct placed_value *values = loop->emitter.placement->values;
  size_t operand = loop->body->sources[value_index].operand;
  size_t first = 1;
  while (loop->body->sources[first].operand != operand)
    first++;
  if (first == value_index)
    transfer_tile(loop, LOAD, operand, tile_index, &values[value_index]);
  else
    loop->emitter.backend->move_vector(&loop->emitter, *values[value_index].pieces,
                                       values[first].pieces->register_or_offset);
}

/* Returns the memory operand of value `value_index` in tile `tile_index`. The value's transfer_mode must not be
 * TRANSFER_IN_REGISTER. May clobber GPR `base`. */
static struct memory get_value_operand(struct loop *loop, size_t value_index, size_t tile_index, unsigned base) {
  struct value_source source = loop->body->sources[value_index];
  const struct operand_slots *slots = &loop->operands[source.operand];
  if (slots->mode == TRANSFER_VIA_FRAME)
    return add_offset(slots->tile, source.offset);
  return make_memory_operand(load_variable(&loop->emitter, slots->cursor, base),
                             (tile_index * get_row_size(loop, source.operand)) + source.offset);
}

static void pass_arguments(struct loop *loop, enum phase phase, size_t tile_index) {
  struct emitter *emitter = &loop->emitter;
  for (size_t i = 1; i < emitter->placement->value_count; i++) {
    const struct placed_value *value = &emitter->placement->values[i];
    if (!vf_is_read_in_phase(phase, value))
      vf_pass_value(emitter, phase, value, get_pointee_operand(emitter));
    else if (loop->operands[loop->body->sources[i].operand].mode == TRANSFER_IN_REGISTER)
      pass_value_in_register(loop, i, tile_index);
    else
      vf_pass_value(emitter, phase, value, get_value_operand(loop, i, tile_index, emitter->backend->pointer));
  }
}

static void emit_tile_call(struct loop *loop, size_t tile_index) {
  struct emitter *emitter = &loop->emitter;
  const struct backend *backend = emitter->backend;
  const struct placed_value *result = emitter->placement->values;
  enum transfer_mode result_mode = loop->operands[0].mode;
  emitter->scratch = backend->data;
  for (size_t i = 1; i < loop->body->operand_count; i++)
    if (loop->operands[i].mode == TRANSFER_VIA_FRAME)
      transfer_tile(loop, LOAD, i, tile_index, nullptr);
  for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
    pass_arguments(loop, phase, tile_index);
  if (is_by_reference(result))
    emit_load_address(emitter, result->pieces->register_or_offset,
                      get_value_operand(loop, 0, tile_index, backend->pointer));
  unsigned callee = uses_loop_registers(loop) ? backend->closure : backend->callee;
  emit_load(emitter, callee, loop->fn);
  backend->emit_branch(emitter->code, BRANCH_CALL, callee);
  if (result_mode != TRANSFER_IN_REGISTER && !is_by_reference(result))
    vf_transfer_result(emitter, STORE, get_value_operand(loop, 0, tile_index, backend->arguments));
  if (result_mode != TRANSFER_IN_PLACE)
    transfer_tile(loop, STORE, 0, tile_index, result_mode == TRANSFER_IN_REGISTER ? result : nullptr);
}

/* ---- The loop nest ---- */

/* Emits a loop that processes `step` tiles per iteration, while at least `step` tiles of the current row remain. */
static void emit_column_loop(struct loop *loop, size_t step) {
  struct emitter *emitter = &loop->emitter;
  decrement_variable(emitter, loop->remaining_tiles, step);
  struct code exit_jump = *emitter->code;
  emitter->backend->emit_sign_branch(emitter->code, true, 0);
  size_t loop_start = emitter->code->size;
  for (size_t tile_index = 0; tile_index < step; tile_index++)
    emit_tile_call(loop, tile_index);
  for (size_t i = 0; i < loop->body->operand_count; i++)
    if (get_row_size(loop, i))
      increment_variable(emitter, loop->operands[i].cursor, step * get_row_size(loop, i));
  decrement_variable(emitter, loop->remaining_tiles, step);
  emitter->backend->emit_sign_branch(emitter->code, false, loop_start);
  emitter->backend->emit_sign_branch(&exit_jump, true, emitter->code->size);
}

static void emit_row_loops(struct loop *loop) {
  struct emitter *emitter = &loop->emitter;
  const struct backend *backend = emitter->backend;
  for (size_t i = 0; i < loop->body->operand_count; i++) {
    const struct operand_slots *slots = &loop->operands[i];
    if (!get_row_size(loop, i))
      continue;
    load_pointer(emitter, slots->next_row);
    store_variable(emitter, slots->cursor, backend->pointer);
    emit_load(emitter, backend->arguments, slots->stride);
    backend->add_gpr(emitter->code, backend->pointer, backend->arguments);
    emit_store(emitter, backend->pointer, slots->next_row);
  }
  load_pointer(emitter, loop->tiles_per_row);
  store_variable(emitter, loop->remaining_tiles, backend->pointer);
  if (loop->tile.unroll_factor > 1) {
    emit_column_loop(loop, loop->tile.unroll_factor);
    increment_variable(emitter, loop->remaining_tiles, loop->tile.unroll_factor);
  }
  emit_column_loop(loop, 1);
}

static void save_loop_arguments(struct loop *loop) {
  struct emitter *emitter = &loop->emitter;
  const struct backend *backend = emitter->backend;
  emit_store(emitter, backend->host_arguments[1], loop->fn);
  backend->decrement_counter(emitter->code, backend->host_arguments[2], 1);
  store_variable(emitter, loop->remaining_rows, backend->host_arguments[2]);
  emit_store(emitter, backend->host_arguments[3], loop->tiles_per_row);
  for (size_t i = 0; i < loop->body->operand_count; i++) {
    const struct operand_slots *slots = &loop->operands[i];
    struct memory argument = make_memory_operand(backend->host_arguments[0], i * sizeof(struct vffi_operand));
    load_pointer(emitter, argument);
    if (get_row_size(loop, i) && loop->tile.rows == 1)
      emit_store(emitter, backend->pointer, slots->next_row);
    else
      store_variable(emitter, slots->cursor, backend->pointer);
    load_pointer(emitter, add_offset(argument, offsetof(struct vffi_operand, row_stride)));
    emit_store(emitter, backend->pointer, slots->stride);
  }
}

static void pad_tile(struct loop *loop, size_t operand) {
  struct emitter *emitter = &loop->emitter;
  struct memory tile = loop->operands[operand].tile;
  struct loop_operand shape = loop->body->operands[operand];
  load_pointer(emitter, loop->operands[operand].next_row);
  emitter->backend->copy_memory(emitter, tile, get_pointee_operand(emitter), shape.element_bytes, false);
  for (size_t filled_size = shape.element_bytes; filled_size < shape.bytes; filled_size *= 2)
    emitter->backend->copy_memory(emitter, add_offset(tile, filled_size), tile,
                                  get_min_size(filled_size, shape.bytes - filled_size), false);
}

void vf_emit_loop(struct code *code, const struct loop_body *body, struct tile tile) {
  struct loop loop = {.emitter = vf_begin_function(code, body->placement), .body = body, .tile = tile};
  const struct backend *backend = loop.emitter.backend;
  lay_out_loop_frame(&loop);
  backend->emit_prologue(code, loop.frame);
  transfer_loop_registers(&loop, STORE);
  save_loop_arguments(&loop);
  for (size_t i = 1; is_tile_padded(&loop) && i < body->operand_count; i++)
    if (get_row_size(&loop, i))
      pad_tile(&loop, i);
  size_t loop_start = code->size;
  if (tile.rows > 1)
    emit_tile_call(&loop, 0);
  else
    emit_row_loops(&loop);
  decrement_variable(&loop.emitter, loop.remaining_rows, 1);
  backend->emit_sign_branch(code, false, loop_start);
  backend->clear_upper_vector_state(&loop.emitter);
  transfer_loop_registers(&loop, LOAD);
  backend->emit_epilogue(code, loop.frame);
}

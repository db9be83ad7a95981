/* The x86-64 backend. */
#include "engine/jit/backend.h"
#include "engine/jit/x86_64_encoder.h"

/* SCRATCH_VECTOR, xmm15, is callee-saved on Win64, but a closure saves it before its first copy_memory. */
enum temporary : uint8_t { CALLEE = R11, CLOSURE = R10, DATA = RCX, SCRATCH_VECTOR = 15 };

/* Legacy SSE instructions are slow while the upper halves of vector registers are in use. */
static bool uses_vex(const struct emitter *emitter) {
  return get_x86_vector_size(emitter->placement->target.isa) > 16;
}

static void emit_prologue(struct code *code, struct frame frame) {
  size_t padding = frame.align > 16 ? frame.align - 16 : 0;
  size_t size = frame.size + padding;
  x86_push_gpr(code, RBP);
  x86_move_gpr(code, RBP, RSP);
  if (size > STACK_PROBE_BYTES) {
    x86_move_immediate(code, CALLEE, size / STACK_PROBE_BYTES);
    size_t loop = code->size;
    x86_emit_arithmetic(code, X86_SUB, RSP, STACK_PROBE_BYTES);
    x86_store_gpr(code, 8, make_memory_operand(RSP, 0), CALLEE);
    x86_emit_arithmetic(code, X86_SUB, CALLEE, 1);
    x86_emit_backward_jnz(code, loop);
    size %= STACK_PROBE_BYTES;
  }
  if (size != padding) /* the X86_AND below subtracts at most `padding` bytes, which are already probed */
    x86_emit_arithmetic(code, X86_SUB, RSP, (int64_t)size - (int64_t)padding);
  if (padding)
    x86_emit_arithmetic(code, X86_AND, RSP, -(int64_t)frame.align);
}

static void emit_epilogue(struct code *code, struct frame) {
  x86_emit_nullary_instruction(code, X86_LEAVE);
  x86_emit_nullary_instruction(code, X86_RET);
}

static void transfer_word(struct code *code, enum direction direction, unsigned reg, struct memory memory) {
  if (direction == LOAD)
    x86_load_gpr(code, 8, false, reg, memory);
  else
    x86_store_gpr(code, 8, memory, reg);
}

/* Loads exactly `size` bytes at `from` into GPR `to`: loads the high bytes, then shifts in the low bytes. */
static void load_gpr(struct code *code, unsigned to, struct memory from, size_t size, bool is_signed) {
  size_t remaining = size - round_down_to_power_of_two(size);
  x86_load_gpr(code, size - remaining, is_signed, to, add_offset(from, remaining));
  while (remaining) {
    size_t part = remaining % 2 ? 1 : 2;
    remaining -= part;
    x86_emit_shift(code, X86_SHL, to, 8 * part);
    x86_load_low_bytes(code, part, to, add_offset(from, remaining));
  }
}

/* Stores exactly `size` bytes of GPR `from` at `to`. May clobber `from`. */
static void store_gpr(struct code *code, struct memory to, unsigned from, size_t size) {
  for (size_t copied = 0; copied < size;) {
    size_t part = round_down_to_power_of_two(size - copied);
    x86_store_gpr(code, part, add_offset(to, copied), from);
    copied += part;
    if (copied < size)
      x86_emit_shift(code, X86_SHR, from, 8 * part);
  }
}

static void transfer_vector(struct emitter *emitter, enum direction direction, struct piece piece,
                            struct memory memory) {
  if (piece.register_offset) {
    if (direction == STORE)
      x86_move_subvector(emitter->code, STORE, piece.register_or_offset, piece.register_offset);
    x86_transfer_vector(emitter->code, direction, piece.size, true, SCRATCH_VECTOR, memory);
    if (direction == LOAD)
      x86_move_subvector(emitter->code, LOAD, piece.register_or_offset, piece.register_offset);
    emitter->needs_vzeroupper = true;
  } else if (piece.size == 4 || piece.size >= 8) {
    x86_transfer_vector(emitter->code, direction, piece.size, uses_vex(emitter), piece.register_or_offset, memory);
    emitter->needs_vzeroupper |= piece.size > 16;
  } else if (direction == LOAD) {
    load_gpr(emitter->code, emitter->scratch, memory, piece.size, false);
    x86_emit_movq(emitter->code, LOAD, uses_vex(emitter), piece.register_or_offset, emitter->scratch);
  } else {
    x86_emit_movq(emitter->code, STORE, uses_vex(emitter), piece.register_or_offset, emitter->scratch);
    store_gpr(emitter->code, memory, emitter->scratch, piece.size);
  }
}

static void transfer_piece(struct emitter *emitter, enum direction direction, const struct placed_value *value,
                           struct piece piece, struct memory memory) {
  if (piece.location == IN_X87) {
    x86_transfer_x87(emitter->code, direction, memory);
  } else if (piece.location == IN_VECTOR) {
    transfer_vector(emitter, direction, piece, memory);
  } else if (direction == STORE) {
    store_gpr(emitter->code, memory, piece.register_or_offset, piece.size);
  } else {
    load_gpr(emitter->code, piece.register_or_offset, memory, piece.size, value->is_signed);
    if (!value->narrow_width || value->narrow_width == 8 * piece.size)
      return;
    x86_emit_shift(emitter->code, X86_SHL, piece.register_or_offset, 64 - value->narrow_width);
    x86_emit_shift(emitter->code, value->is_signed ? X86_SAR : X86_SHR, piece.register_or_offset,
                   64 - value->narrow_width);
  }
}

static void copy_memory(struct emitter *emitter, struct memory to, struct memory from, size_t size, bool may_pad) {
  if (size > UNROLLED_COPY_BYTES) {
    x86_emit_lea(emitter->code, RSI, from);
    x86_emit_lea(emitter->code, RDI, to);
    x86_move_immediate(emitter->code, RCX, size);
    x86_emit_nullary_instruction(emitter->code, X86_REP_MOVSB);
    return;
  }
  /* The callee reads a wide vector with one load, and store forwarding needs a store of the same width. */
  size_t widest = uses_vex(emitter) && size % 32 == 0 && to.offset % 32 == 0 ? 32 : 16;
  for (size_t copied = 0, part = 0; copied < size; copied += part) {
    size_t remaining = size - copied;
    part = remaining < 16 ? get_min_size(remaining, 8) : get_min_size(round_down_to_power_of_two(remaining), widest);
    if (part >= 16) {
      x86_transfer_vector(emitter->code, LOAD, part, uses_vex(emitter), SCRATCH_VECTOR, add_offset(from, copied));
      x86_transfer_vector(emitter->code, STORE, part, uses_vex(emitter), SCRATCH_VECTOR, add_offset(to, copied));
      emitter->needs_vzeroupper |= part > 16;
    } else {
      load_gpr(emitter->code, DATA, add_offset(from, copied), part, false);
      store_gpr(emitter->code, add_offset(to, copied), DATA, may_pad ? 8 : part);
    }
  }
}

static void transfer_preserved_registers(struct emitter *emitter, enum direction direction, struct memory memory) {
  if (emitter->placement->preserved != PRESERVE_WIN64)
    return;
  for (unsigned reg = 6; reg < 16; reg++, memory.offset += 16)
    x86_transfer_vector(emitter->code, direction, 16, uses_vex(emitter), reg, memory);
  transfer_word(emitter->code, direction, RSI, memory);
  transfer_word(emitter->code, direction, RDI, add_offset(memory, 8));
}

static void clear_upper_vector_state(struct emitter *emitter) {
  if (emitter->needs_vzeroupper)
    x86_emit_nullary_instruction(emitter->code, X86_VZEROUPPER);
  emitter->needs_vzeroupper = false;
}

static void set_vector_count(struct code *code, size_t count) {
  x86_move_immediate(code, RAX, count);
}

static void emit_trampoline(struct code *code, uintptr_t closure) {
  x86_emit_endbr64(code);
  x86_move_address(code, CLOSURE, closure);
  x86_emit_indirect_jump(code, make_memory_operand(CLOSURE, 0));
}

static void decrement_counter(struct code *code, unsigned reg, size_t step) {
  x86_emit_arithmetic(code, X86_SUB, reg, (int64_t)step);
}

static void move_vector(struct emitter *emitter, struct piece to, unsigned from) {
  x86_move_vector(emitter->code, to.size, uses_vex(emitter), to.register_or_offset, from);
}

/* SSE2 has no instruction that inserts a byte or a doubleword. */
static bool can_transfer_rows(const struct emitter *emitter, size_t size) {
  return size >= 8 || uses_vex(emitter);
}

/* Transfers a tile row of `size` < 16 bytes. Insertion needs an xmm register, so `offset` >= 16 uses SCRATCH_VECTOR. */
static void transfer_short_row(struct emitter *emitter, enum direction direction, unsigned reg, size_t offset,
                               size_t size, struct memory memory) {
  size_t inner_offset = offset % 16;
  size_t part = offset - inner_offset;
  unsigned xmm = part ? SCRATCH_VECTOR : reg;
  if (part && direction == STORE && !inner_offset)
    x86_move_subvector(emitter->code, STORE, reg, part);
  if (size >= 4 && !inner_offset)
    x86_transfer_vector(emitter->code, direction, size, uses_vex(emitter), xmm, memory);
  else if (size == 8)
    x86_transfer_high_half(emitter->code, direction, uses_vex(emitter), xmm, memory);
  else
    x86_transfer_lane(emitter->code, direction, size, xmm, inner_offset, memory);
  if (part && direction == LOAD && inner_offset + size == 16)
    x86_move_subvector(emitter->code, LOAD, reg, part);
}

static void transfer_row(struct emitter *emitter, enum direction direction, unsigned reg, size_t offset, size_t size,
                         struct memory memory) {
  emitter->needs_vzeroupper |= offset >= 16;
  if (size < 16)
    transfer_short_row(emitter, direction, reg, offset, size, memory);
  else if (!offset)
    x86_transfer_vector(emitter->code, direction, size, true, reg, memory);
  else
    for (size_t copied = 0; copied < size; copied += 16)
      x86_transfer_lane(emitter->code, direction, 16, reg, offset + copied, add_offset(memory, copied));
}

const struct backend vf_x86_64_backend = {
    .sp = RSP,
    .fp = RBP,
    .host_arguments = {RDI, RSI, RDX, RCX},
    .pointer = RAX,
    .arguments = R10,
    .callee = CALLEE,
    .closure = CLOSURE,
    .data = DATA,
    .hidden_result = RAX,
    .unwind = {.frame_pointer = 6,
               .return_address = 16,
               .caller_sp_offset = 16,
               .call_size = 2,
               .loop_registers = {RBX, 12, 13, 14, 15},
               .call = 0xd3ff,
               .loop_call = 0xd2ff},
    .emit_landing_pad = x86_emit_endbr64,
    .emit_prologue = emit_prologue,
    .emit_epilogue = emit_epilogue,
    .move_gpr = x86_move_gpr,
    .transfer_word = transfer_word,
    .load_address = x86_emit_lea,
    .copy_memory = copy_memory,
    .transfer_piece = transfer_piece,
    .transfer_preserved_registers = transfer_preserved_registers,
    .clear_upper_vector_state = clear_upper_vector_state,
    .set_vector_count = set_vector_count,
    .emit_branch = x86_emit_branch,
    .emit_trampoline = emit_trampoline,
    .add_gpr = x86_add_gpr,
    .decrement_counter = decrement_counter,
    .emit_sign_branch = x86_emit_sign_branch,
    .move_vector = move_vector,
    .can_transfer_rows = can_transfer_rows,
    .transfer_row = transfer_row,
};

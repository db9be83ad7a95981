/* The AArch64 backend. */
#include "engine/jit/aarch64_encoder.h"
#include "engine/jit/backend.h"

/* Caller-saved registers that hold no argument. `bti c` accepts a jump only through x16 or x17, and x18 is reserved by
 * the OS. A closure that must preserve v16 (SCRATCH_VECTOR) saves it before its first copy_memory. */
enum call_temporary : uint8_t { ARGUMENTS = 9, POINTER = 10, DATA = 11, CALLEE = 16, CLOSURE = 17 };
enum copy_temporary : uint8_t { SCRATCH = 12, DESTINATION = 13, SOURCE = 14, SCRATCH_VECTOR = 16 };
constexpr uint8_t FRAME_RECORD_BYTES = 16;

static void transfer_word(struct code *code, enum direction direction, unsigned reg, struct memory memory) {
  a64_access_memory(code, direction, IN_GPR, 8, reg, memory);
}

static void emit_prologue(struct code *code, struct frame frame) {
  size_t padding = frame.align > 16 ? frame.align - 16 : 0;
  size_t size = frame.size + padding;
  a64_push_frame_record(code, FRAME_RECORD_BYTES);
  a64_move_gpr(code, A64_FP, A64_SP);
  if (size > STACK_PROBE_BYTES) {
    a64_move_immediate(code, SCRATCH, (int64_t)(size / STACK_PROBE_BYTES));
    size_t loop = code->size;
    a64_emit_arithmetic(code, A64_SUB, A64_SP, A64_SP, STACK_PROBE_BYTES);
    transfer_word(code, STORE, A64_ZERO, make_memory_operand(A64_SP, 0));
    a64_emit_arithmetic(code, A64_SUBS, SCRATCH, SCRATCH, 1);
    a64_emit_backward_bne(code, loop);
    size %= STACK_PROBE_BYTES;
  }
  if (padding) { /* aligning sp down subtracts at most `padding` bytes, which are already probed */
    a64_load_address(code, SCRATCH, make_memory_operand(A64_SP, padding - size));
    a64_align_gpr(code, A64_SP, SCRATCH, frame.align);
  } else if (size) {
    a64_emit_arithmetic(code, A64_SUB, A64_SP, A64_SP, size);
  }
}

static void emit_epilogue(struct code *code, struct frame frame) {
  if (frame.size || frame.align > 16)
    a64_move_gpr(code, A64_SP, A64_FP);
  a64_pop_frame_record(code, FRAME_RECORD_BYTES);
  a64_emit_return(code);
}

/* Loads or stores exactly `size` bytes between GPR `reg` and `memory`. A store may clobber `reg`. */
static void transfer_gpr(struct code *code, enum direction direction, unsigned reg, struct memory memory, size_t size) {
  for (size_t copied = 0, part = 0; copied < size; copied += part) {
    bool is_merged = copied && direction == LOAD;
    if (copied && direction == STORE)
      a64_emit_lsr(code, reg, 8 * part);
    part = round_down_to_power_of_two(size - copied);
    a64_access_memory(code, direction, IN_GPR, part, is_merged ? SCRATCH : reg, add_offset(memory, copied));
    if (is_merged)
      a64_emit_shifted_orr(code, reg, SCRATCH, 8 * copied);
  }
}

static void transfer_piece(struct emitter *emitter, enum direction direction, const struct placed_value *value,
                           struct piece piece, struct memory memory) {
  struct code *code = emitter->code;
  if (piece.location == IN_GPR) {
    transfer_gpr(code, direction, piece.register_or_offset, memory, piece.size);
    if (direction == LOAD && value->narrow_width && (value->is_signed || value->narrow_width != 8 * piece.size))
      a64_extend_gpr(code, piece.register_or_offset, value->narrow_width, value->is_signed);
  } else if (piece.location == IN_VECTOR && !piece.register_offset) {
    a64_access_memory(code, direction, IN_VECTOR, piece.size, piece.register_or_offset, memory);
  } else if (piece.location == IN_VECTOR) {
    if (memory.offset)
      a64_load_address(code, SCRATCH, memory);
    a64_access_lane(code, direction, piece.size, piece.register_or_offset, piece.register_offset,
                    memory.offset ? SCRATCH : memory.base);
  } else if (memory.offset % piece.size == 0 && memory.offset / piece.size < 256) {
    a64_access_sve_register(code, direction, piece.location, piece.register_or_offset, memory.base,
                            memory.offset / piece.size);
  } else {
    a64_load_address(code, SCRATCH, memory);
    a64_access_sve_register(code, direction, piece.location, piece.register_or_offset, SCRATCH, 0);
  }
}

static void copy_memory(struct emitter *emitter, struct memory to, struct memory from, size_t size, bool may_pad) {
  struct code *code = emitter->code;
  if (size > UNROLLED_COPY_BYTES) {
    a64_load_address(code, DESTINATION, to);
    a64_load_address(code, SOURCE, from);
    a64_move_immediate(code, SCRATCH, (int64_t)(size / 16));
    size_t loop = code->size;
    a64_access_vector_post_indexed(code, LOAD, SCRATCH_VECTOR, SOURCE);
    a64_access_vector_post_indexed(code, STORE, SCRATCH_VECTOR, DESTINATION);
    a64_emit_arithmetic(code, A64_SUBS, SCRATCH, SCRATCH, 1);
    a64_emit_backward_bne(code, loop);
    to = make_memory_operand(DESTINATION, 0);
    from = make_memory_operand(SOURCE, 0);
    size %= 16;
  }
  for (size_t copied = 0, part = 0; copied < size; copied += part) {
    part = size - copied >= 16 ? 16 : get_min_size(size - copied, 8);
    if (part == 16) {
      a64_access_memory(code, LOAD, IN_VECTOR, 16, SCRATCH_VECTOR, add_offset(from, copied));
      a64_access_memory(code, STORE, IN_VECTOR, 16, SCRATCH_VECTOR, add_offset(to, copied));
    } else {
      transfer_gpr(code, LOAD, DATA, add_offset(from, copied), part);
      transfer_gpr(code, STORE, DATA, add_offset(to, copied), may_pad ? 8 : part);
    }
  }
}

static void transfer_preserved_registers(struct emitter *emitter, enum direction direction, struct memory memory) {
  if (emitter->placement->preserved == PRESERVE_VECTOR_PCS)
    for (unsigned i = 0; i < 16; i++)
      a64_access_memory(emitter->code, direction, IN_VECTOR, 16, 8 + i, add_offset(memory, (size_t)16 * i));
  if (emitter->placement->preserved != PRESERVE_SVE)
    return;
  a64_load_address(emitter->code, SCRATCH, memory);
  for (unsigned i = 0; i < 16; i++)
    a64_access_sve_register(emitter->code, direction, IN_SCALABLE, 8 + i, SCRATCH, i);
  for (unsigned i = 0; i < 12; i++) /* the offset unit is one P register, which is 1/8 of a Z register */
    a64_access_sve_register(emitter->code, direction, IN_PREDICATE, 4 + i, SCRATCH, (16 * 8) + i);
}

static void clear_upper_vector_state(struct emitter *) {}

static void emit_trampoline(struct code *code, uintptr_t closure) {
  size_t literal = code->size + 16;
  a64_emit_bti_c(code);
  a64_load_literal(code, CLOSURE, literal);
  transfer_word(code, LOAD, CALLEE, make_memory_operand(CLOSURE, 0));
  a64_emit_branch(code, BRANCH_JUMP, CALLEE);
  emit_bytes(code, closure, 8);
}

static void decrement_counter(struct code *code, unsigned reg, size_t step) {
  a64_emit_arithmetic(code, A64_SUBS, reg, reg, step);
}

static void move_vector(struct emitter *emitter, struct piece to, unsigned from) {
  a64_move_vector(emitter->code, to.location, to.register_or_offset, from);
}

static bool can_transfer_rows(const struct emitter *, size_t size) {
  return size <= 8;
}

static void transfer_row(struct emitter *emitter, enum direction direction, unsigned reg, size_t offset, size_t size,
                         struct memory memory) {
  struct piece row = {
      .size = (uint32_t)size, .register_or_offset = reg, .location = IN_VECTOR, .register_offset = (uint8_t)offset};
  transfer_piece(emitter, direction, emitter->placement->values, row, memory);
}

const struct backend vf_aarch64_backend = {
    .sp = A64_SP,
    .fp = A64_FP,
    .host_arguments = {0, 1, 2, 3},
    .pointer = POINTER,
    .arguments = ARGUMENTS,
    .callee = CALLEE,
    .closure = CLOSURE,
    .data = DATA,
    .hidden_result = NO_REGISTER,
    .unwind = {.frame_pointer = A64_FP,
               .return_address = A64_LR,
               .caller_sp_offset = FRAME_RECORD_BYTES,
               .call_size = 4,
               .loop_registers = {19, 20, 21, 22, 23},
               .call = 0xd63f0200,
               .loop_call = 0xd63f0220},
    .emit_landing_pad = a64_emit_bti_c,
    .emit_prologue = emit_prologue,
    .emit_epilogue = emit_epilogue,
    .move_gpr = a64_move_gpr,
    .transfer_word = transfer_word,
    .load_address = a64_load_address,
    .copy_memory = copy_memory,
    .transfer_piece = transfer_piece,
    .transfer_preserved_registers = transfer_preserved_registers,
    .clear_upper_vector_state = clear_upper_vector_state,
    .emit_branch = a64_emit_branch,
    .emit_trampoline = emit_trampoline,
    .add_gpr = a64_add_gpr,
    .decrement_counter = decrement_counter,
    .emit_sign_branch = a64_emit_sign_branch,
    .move_vector = move_vector,
    .can_transfer_rows = can_transfer_rows,
    .transfer_row = transfer_row,
};

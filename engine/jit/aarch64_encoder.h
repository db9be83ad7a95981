/* Encodes the A64 instructions that stubs and map loops use, with one function for each operand combination. */
#pragma once

#include <stdlib.h>

#include "engine/base/arithmetic.h"
#include "engine/jit/code.h"

enum a64_register : uint8_t { A64_FP = 29, A64_LR = 30, A64_SP = 31, A64_ZERO = 31 };
/* The GPR that holds an offset too large for an immediate field. Any encoder function may clobber it. */
constexpr uint8_t A64_OFFSET_SCRATCH = 15;

static inline void a64_emit_instruction(struct code *code, uint64_t instruction) {
  emit_bytes(code, instruction, 4);
}

/* Loads `value`, which must fit in an int32_t, into GPR `to`, sign-extended to 64 bits. */
static inline void a64_move_immediate(struct code *code, unsigned to, int64_t value) {
  uint64_t immediate = value < 0 ? ~value : value; /* movn sets the upper 48 bits; movz clears them */
  a64_emit_instruction(code, (value < 0 ? 0x92800000 : 0xd2800000) | ((immediate & 0xffff) << 5) | to);
  if (immediate >> 16)
    a64_emit_instruction(code, 0xf2a00000 | ((((uint64_t)value >> 16) & 0xffff) << 5) | to);
}

enum a64_arithmetic { A64_ADD = 0x91, A64_SUB = 0xd1, A64_SUBS = 0xf1 };

/* Emits `to` = `from` plus or minus `value`, as `operation` selects. `to` and `from` may be sp. */
static inline void a64_emit_arithmetic(struct code *code, enum a64_arithmetic operation, unsigned to, unsigned from,
                                       size_t value) {
  uint64_t common = ((uint64_t)operation << 24) | (from << 5) | to;
  if (value < 4096) {
    a64_emit_instruction(code, common | (value << 10));
  } else {
    a64_move_immediate(code, A64_OFFSET_SCRATCH, (int64_t)value);
    a64_emit_instruction(code, (common ^ 0x1a000000) | 0x206000 | (A64_OFFSET_SCRATCH << 16));
  }
}

static inline void a64_move_gpr(struct code *code, unsigned to, unsigned from) {
  if (to == A64_SP || from == A64_SP)
    a64_emit_arithmetic(code, A64_ADD, to, from, 0);
  else
    a64_emit_instruction(code, 0xaa0003e0 | (from << 16) | to);
}

static inline void a64_add_gpr(struct code *code, unsigned to, unsigned from) {
  a64_emit_instruction(code, 0x8b000000 | (from << 16) | (to << 5) | to);
}

static inline void a64_load_address(struct code *code, unsigned to, struct memory memory) {
  a64_emit_arithmetic(code, memory.offset < 0 ? A64_SUB : A64_ADD, to, memory.base, labs(memory.offset));
}

/* Emits `to` = `from` rounded down to a multiple of `align`, a power of two. `to` may be sp. */
static inline void a64_align_gpr(struct code *code, unsigned to, unsigned from, size_t align) {
  uint64_t zeros = __builtin_ctzl(align);
  a64_emit_instruction(code, 0x92400000 | ((64 - zeros) << 16) | ((63 - zeros) << 10) | (from << 5) | to);
}

/* Returns the bits that all addressing modes share in a `size`-byte load or store of `reg` in register file `file`. */
static inline uint64_t a64_encode_load_store(enum direction direction, enum piece_location file, size_t size,
                                             unsigned reg, unsigned base) {
  uint64_t size_bits = size == 16 ? 1 << 23 : (uint64_t)__builtin_ctzl(size) << 30;
  return 0x38000000 | size_bits | ((file == IN_VECTOR) << 26) | ((direction == LOAD) << 22) | (base << 5) | reg;
}

/* Emits ldr or str of `size` bytes, a power of two, at any `memory.offset`. A load zeroes the rest of `reg`. */
static inline void a64_access_memory(struct code *code, enum direction direction, enum piece_location file, size_t size,
                                     unsigned reg, struct memory memory) {
  uint64_t bits = a64_encode_load_store(direction, file, size, reg, memory.base);
  if (memory.offset >= 0 && memory.offset % size == 0 && memory.offset / size < 4096) { /* scaled imm12 */
    a64_emit_instruction(code, bits | (1 << 24) | ((memory.offset / size) << 10));
  } else if (memory.offset >= -256 && memory.offset < 256) { /* unscaled imm9 */
    a64_emit_instruction(code, bits | (((uint64_t)memory.offset & 0x1ff) << 12));
  } else {
    a64_move_immediate(code, A64_OFFSET_SCRATCH, memory.offset);
    a64_emit_instruction(code, bits | 0x206800 | (A64_OFFSET_SCRATCH << 16));
  }
}

/* Loads or stores q register `reg` at the address in `base`, then adds 16 to `base`. */
static inline void a64_access_vector_post_indexed(struct code *code, enum direction direction, unsigned reg,
                                                  unsigned base) {
  a64_emit_instruction(code, a64_encode_load_store(direction, IN_VECTOR, 16, reg, base) | (16 << 12) | 0x400);
}

/* Emits ld1 or st1 of the `size` bytes (1 to 8) at `register_offset` in vector register `reg`, addressed by `base`. */
static inline void a64_access_lane(struct code *code, enum direction direction, size_t size, unsigned reg,
                                   size_t register_offset, unsigned base) {
  static const uint16_t size_bits[] = {[2] = 0x4000, [4] = 0x8000, [8] = 0x8400};
  a64_emit_instruction(code, 0x0d000000 | ((register_offset >> 3) << 30) | ((direction == LOAD) << 22) |
                                 size_bits[size] | ((register_offset & 7) << 10) | (base << 5) | reg);
}

/* Copies the whole register `from` to `to`: Z registers if `file` is IN_SCALABLE, and otherwise V registers. */
static inline void a64_move_vector(struct code *code, enum piece_location file, unsigned to, unsigned from) {
  a64_emit_instruction(code, (file == IN_SCALABLE ? 0x04603000 : 0x4ea01c00) | (from << 16) | (from << 5) | to);
}

/* Emits ldr or str of the whole Z or P register `reg`, at `base` plus `index` times the register size. */
static inline void a64_access_sve_register(struct code *code, enum direction direction, enum piece_location file,
                                           unsigned reg, unsigned base, size_t index) {
  a64_emit_instruction(code, (direction == LOAD ? 0x85800000 : 0xe5800000) | ((index >> 3) << 16) |
                                 ((file == IN_SCALABLE) << 14) | ((index & 7) << 10) | (base << 5) | reg);
}

/* Sign-extends or zero-extends the low `bits` bits of `reg` to 64 bits. */
static inline void a64_extend_gpr(struct code *code, unsigned reg, size_t bits, bool is_signed) {
  a64_emit_instruction(code, (is_signed ? 0x93400000 : 0x53000000) | ((bits - 1) << 10) | (reg << 5) | reg);
}

/* Emits `to` |= `from` << `bits`. */
static inline void a64_emit_shifted_orr(struct code *code, unsigned to, unsigned from, size_t bits) {
  a64_emit_instruction(code, 0xaa000000 | (from << 16) | (bits << 10) | (to << 5) | to);
}

static inline void a64_emit_lsr(struct code *code, unsigned reg, size_t bits) {
  a64_emit_instruction(code, 0xd340fc00 | (bits << 16) | (reg << 5) | reg);
}

/* In this function and the two conditional branches below, `target` is a 4-byte-aligned code offset within 1 MiB. */
static inline void a64_load_literal(struct code *code, unsigned to, size_t target) {
  a64_emit_instruction(code, 0x58000000 | ((((target - code->size) >> 2) & 0x7ffff) << 5) | to);
}

static inline void a64_emit_backward_bne(struct code *code, size_t target) {
  a64_emit_instruction(code, 0x54000001 | ((((target - code->size) >> 2) & 0x7ffff) << 5));
}

/* Emits a branch to code offset `target`: b.mi if `if_negative` is set, and otherwise b.pl. */
static inline void a64_emit_sign_branch(struct code *code, bool if_negative, size_t target) {
  a64_emit_instruction(code, (0x54000005 - if_negative) | ((((target - code->size) >> 2) & 0x7ffff) << 5));
}

static inline void a64_emit_branch(struct code *code, enum branch branch, unsigned reg) {
  a64_emit_instruction(code, 0xd61f0000 | ((branch == BRANCH_CALL) << 21) | (reg << 5));
}

static inline void a64_emit_return(struct code *code) {
  a64_emit_instruction(code, 0xd65f03c0);
}

/* stp x29, x30, [sp, #-bytes]! */
static inline void a64_push_frame_record(struct code *code, size_t bytes) {
  a64_emit_instruction(code, 0xa9807bfd | ((-(bytes / 8) & 0x7f) << 15));
}

/* ldp x29, x30, [sp], #bytes */
static inline void a64_pop_frame_record(struct code *code, size_t bytes) {
  a64_emit_instruction(code, 0xa8c07bfd | ((bytes / 8) << 15));
}

static inline void a64_emit_bti_c(struct code *code) {
  a64_emit_instruction(code, 0xd503245f);
}

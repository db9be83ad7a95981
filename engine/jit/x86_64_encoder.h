/* Encodes the x86-64 instructions that stubs and map loops use, with one function for each operand combination. */
#pragma once

#include "engine/base/x86_64_registers.h"
#include "engine/jit/code.h"

static inline bool x86_is_int8(int64_t value) {
  return value == (int8_t)value;
}

/* Emits ModRM, SIB and displacement. EVEX multiplies an 8-bit displacement by the operand size, `scale`. */
static inline void x86_emit_memory_operand(struct code *code, unsigned reg, struct memory memory, int scale) {
  unsigned base = memory.base & 7;
  bool has_no_displacement = memory.offset == 0 && base != RBP;
  bool is_disp8 = memory.offset % scale == 0 && x86_is_int8(memory.offset / scale);
  unsigned mode = is_disp8 ? !has_no_displacement : 2;
  emit_bytes(code, (mode << 6) | ((reg & 7) << 3) | base, 1);
  if (base == RSP)
    emit_bytes(code, 0x24, 1);
  if (!is_disp8)
    emit_bytes(code, memory.offset, 4);
  else if (!has_no_displacement)
    emit_bytes(code, memory.offset / scale, 1);
}

/* Emits the prefixes and `opcode` for operands of `size` bytes. An `opcode` above 0xff starts with 0x0f. */
static inline void x86_emit_opcode(struct code *code, size_t size, unsigned opcode, unsigned reg, unsigned rm) {
  if (size == 2)
    emit_bytes(code, 0x66, 1);
  unsigned rex = (size == 8 ? 8 : 0) | ((reg >> 3) << 2) | (rm >> 3);
  if (rex || (size == 1 && reg >= RSP)) /* without REX, sil and dil would be dh and bh */
    emit_bytes(code, 0x40 | rex, 1);
  if (opcode > 0xff)
    emit_bytes(code, opcode >> 8, 1);
  emit_bytes(code, opcode, 1);
}

static inline void x86_emit_memory_instruction(struct code *code, size_t size, unsigned opcode, unsigned reg,
                                               struct memory memory) {
  x86_emit_opcode(code, size, opcode, reg, memory.base);
  x86_emit_memory_operand(code, reg, memory, 1);
}

static inline void x86_emit_register_instruction(struct code *code, size_t size, unsigned opcode, unsigned reg,
                                                 unsigned rm) {
  x86_emit_opcode(code, size, opcode, reg, rm);
  emit_bytes(code, 0xc0 | ((reg & 7) << 3) | (rm & 7), 1);
}

static inline void x86_move_gpr(struct code *code, unsigned to, unsigned from) {
  x86_emit_register_instruction(code, 8, 0x8b, to, from);
}

static inline void x86_add_gpr(struct code *code, unsigned to, unsigned from) {
  x86_emit_register_instruction(code, 8, 0x03, to, from);
}

static inline void x86_move_immediate(struct code *code, unsigned to, size_t value) {
  x86_emit_opcode(code, 4, 0xb8 | (to & 7), 0, to);
  emit_bytes(code, value, 4);
}

/* Loads `size` bytes at `from` into GPR `to`. A `size` of 1 or 2 preserves the upper bytes of `to`. */
static inline void x86_load_low_bytes(struct code *code, size_t size, unsigned to, struct memory from) {
  x86_emit_memory_instruction(code, size, size == 1 ? 0x8a : 0x8b, to, from);
}

/* Loads `size` bytes at `from` into GPR `to`, sign-extended to 64 bits if `is_signed` and otherwise zero-extended. */
static inline void x86_load_gpr(struct code *code, size_t size, bool is_signed, unsigned to, struct memory from) {
  if (size == 4 && is_signed)
    x86_emit_memory_instruction(code, 8, 0x63, to, from);
  else if (size >= 4)
    x86_load_low_bytes(code, size, to, from);
  else
    x86_emit_memory_instruction(code, is_signed ? 8 : 4, (is_signed ? 0x0fbe : 0x0fb6) + (size == 2), to, from);
}

static inline void x86_store_gpr(struct code *code, size_t size, struct memory to, unsigned from) {
  x86_emit_memory_instruction(code, size, size == 1 ? 0x88 : 0x89, from, to);
}

static inline void x86_emit_lea(struct code *code, unsigned to, struct memory memory) {
  x86_emit_memory_instruction(code, 8, 0x8d, to, memory);
}

static inline void x86_move_address(struct code *code, unsigned to, uintptr_t address) {
  x86_emit_opcode(code, 8, 0xb8 | (to & 7), 0, to);
  emit_bytes(code, address, 8);
}

enum x86_arithmetic { X86_ADD = 0, X86_AND = 4, X86_SUB = 5 };

static inline void x86_emit_arithmetic(struct code *code, enum x86_arithmetic operation, unsigned reg, int64_t value) {
  x86_emit_register_instruction(code, 8, x86_is_int8(value) ? 0x83 : 0x81, operation, reg);
  emit_bytes(code, value, x86_is_int8(value) ? 1 : 4);
}

enum x86_shift { X86_SHL = 4, X86_SHR = 5, X86_SAR = 7 };

static inline void x86_emit_shift(struct code *code, enum x86_shift operation, unsigned reg, size_t bits) {
  x86_emit_register_instruction(code, 8, 0xc1, operation, reg);
  emit_bytes(code, bits, 1);
}

static inline void x86_emit_branch(struct code *code, enum branch branch, unsigned reg) {
  x86_emit_register_instruction(code, 4, 0xff, branch == BRANCH_CALL ? 2 : 4, reg);
}

static inline void x86_emit_indirect_jump(struct code *code, struct memory memory) {
  x86_emit_memory_instruction(code, 4, 0xff, 4, memory);
}

/* Emits jnz to code offset `target`, which must be at most 126 bytes before the instruction. */
static inline void x86_emit_backward_jnz(struct code *code, size_t target) {
  emit_bytes(code, 0x75, 1);
  emit_bytes(code, target - (code->size + 1), 1);
}

/* Emits js if `if_negative` is set, and otherwise jns, to code offset `target` with a 32-bit displacement. */
static inline void x86_emit_sign_branch(struct code *code, bool if_negative, size_t target) {
  emit_bytes(code, if_negative ? 0x880f : 0x890f, 2);
  emit_bytes(code, target - (code->size + 4), 4);
}

static inline void x86_push_gpr(struct code *code, unsigned reg) {
  x86_emit_opcode(code, 4, 0x50 | (reg & 7), 0, reg);
}

static inline void x86_transfer_x87(struct code *code, enum direction direction, struct memory memory) {
  x86_emit_memory_instruction(code, 4, 0xdb, direction == LOAD ? 5 : 7, memory);
}

/* Values of the VEX.mmmmm field. */
enum x86_opcode_map { X86_0F = 1, X86_0F3A = 3 };

/* A VEX instruction, or EVEX if `register_bytes` is 64, with a register and a memory operand. */
struct x86_vex_form {
  enum x86_opcode_map map;
  unsigned prefix, opcode; /* `prefix` is VEX.pp: 0 is none, 1 is 0x66, 2 is 0xf3 and 3 is 0xf2 */
  size_t register_bytes, memory_bytes;
  bool is_merging; /* the destination register is also the first source operand */
};

static inline void x86_emit_vex_instruction(struct code *code, struct x86_vex_form form, unsigned reg,
                                            struct memory memory) {
  unsigned first = ((((reg >> 3) << 7) | ((memory.base >> 3) << 5)) ^ 0xe0) | form.map;
  unsigned second = (((form.is_merging ? reg : 0) ^ 15) << 3) | form.prefix;
  bool is_evex = form.register_bytes == 64;
  if (is_evex)
    emit_bytes(code, 0x48041062 | (first << 8) | (second << 16), 4);
  else
    emit_bytes(code, 0xc4 | (first << 8) | (second << 16) | ((form.register_bytes / 32) << 18), 3);
  emit_bytes(code, form.opcode, 1);
  x86_emit_memory_operand(code, reg, memory, is_evex ? (int)form.memory_bytes : 1);
}

/* Emits movss, movsd or movups of `size` bytes (4 to 64) between `reg` and `memory`. `size` > 16 requires `vex`. */
static inline void x86_transfer_vector(struct code *code, enum direction direction, size_t size, bool vex, unsigned reg,
                                       struct memory memory) {
  unsigned prefix = size > 8 ? 0 : 2 + (size == 8);
  if (vex) {
    x86_emit_vex_instruction(code, (struct x86_vex_form){X86_0F, prefix, 0x10 + direction, size, size, false}, reg,
                             memory);
    return;
  }
  if (prefix)
    emit_bytes(code, prefix == 2 ? 0xf3 : 0xf2, 1);
  x86_emit_memory_instruction(code, 4, 0x0f10 + direction, reg, memory);
}

/* Emits movaps between vector registers `to` and `from`, both numbered below 8. A `size` above 16 requires `vex`. */
static inline void x86_move_vector(struct code *code, size_t size, bool vex, unsigned to, unsigned from) {
  if (size == 64)
    emit_bytes(code, 0x487cf162, 4);
  else if (vex)
    emit_bytes(code, size == 32 ? 0xfcc5 : 0xf8c5, 2);
  else
    emit_bytes(code, 0x0f, 1);
  emit_bytes(code, 0xc028 | (to << 11) | (from << 8), 2);
}

/* Emits vpinsr, vpextr, vinsertf or vextractf of `size` bytes (1, 2, 4 or 16) at `offset` in `reg`. A load zeroes `reg`
 * above the smallest register width (16, 32 or 64 bytes) that is at least `offset` + `size`. */
static inline void x86_transfer_lane(struct code *code, enum direction direction, size_t size, unsigned reg,
                                     size_t offset, struct memory memory) {
  static const uint8_t opcodes[][2] = {[1] = {0x20, 0x14}, [2] = {0xc4, 0x15}, [4] = {0x22, 0x16}, [16] = {0x18, 0x19}};
  struct x86_vex_form form = {.map = size == 2 && direction == LOAD ? X86_0F : X86_0F3A,
                              .prefix = 1,
                              .opcode = opcodes[size][direction],
                              .register_bytes = get_max_size(round_up_to_power_of_two(offset + size), 16),
                              .memory_bytes = size,
                              .is_merging = direction == LOAD};
  x86_emit_vex_instruction(code, form, reg, memory);
  emit_bytes(code, offset / size, 1);
}

/* movhps: loads or stores the upper 8 bytes of xmm register `reg`. */
static inline void x86_transfer_high_half(struct code *code, enum direction direction, bool vex, unsigned reg,
                                          struct memory memory) {
  if (vex)
    x86_emit_vex_instruction(code, (struct x86_vex_form){X86_0F, 0, 0x16 + direction, 16, 8, direction == LOAD}, reg,
                             memory);
  else
    x86_emit_memory_instruction(code, 4, 0x0f16 + direction, reg, memory);
}

/* Emits movq between `gpr` and the low 8 bytes of xmm register `reg`, whose number must be below 8. */
static inline void x86_emit_movq(struct code *code, enum direction direction, bool vex, unsigned reg, unsigned gpr) {
  unsigned opcode = direction == LOAD ? 0x6e : 0x7e;
  if (vex) {
    emit_bytes(code, (0xf9e1c4 ^ ((gpr >> 3) << 13)) | (opcode << 24), 4);
    emit_bytes(code, 0xc0 | (reg << 3) | (gpr & 7), 1);
  } else {
    emit_bytes(code, 0x66, 1);
    x86_emit_register_instruction(code, 8, 0x0f00 | opcode, reg, gpr);
  }
}

/* Inserts (LOAD) xmm15 into, or extracts (STORE) it from, the 16 bytes at `register_offset` in ymm or zmm `reg` < 8. */
static inline void x86_move_subvector(struct code *code, enum direction direction, unsigned reg,
                                      size_t register_offset) {
  unsigned merge_source = direction == LOAD ? reg : 0;
  if (register_offset > 16)
    emit_bytes(code, 0x487dd362U ^ (merge_source << 19), 4);
  else
    emit_bytes(code, 0x7dc3c4U ^ (merge_source << 19), 3);
  emit_bytes(code, 0x18 + direction, 1);
  emit_bytes(code, 0xc7 | (reg << 3), 1);
  emit_bytes(code, register_offset / 16, 1);
}

/* Instructions without operands. Each value is the encoding in little-endian order. */
enum x86_fixed_instruction {
  X86_LEAVE = 0xc9,
  X86_RET = 0xc3,
  X86_REP_MOVSB = 0xa4f3,
  X86_VZEROUPPER = 0x77f8c5,
};

static inline void x86_emit_nullary_instruction(struct code *code, enum x86_fixed_instruction instruction) {
  emit_bytes(code, instruction, 1 + (instruction > 0xff) + (instruction > 0xffff));
}

static inline void x86_emit_endbr64(struct code *code) {
  emit_bytes(code, 0xfa1e0ff3, 4);
}

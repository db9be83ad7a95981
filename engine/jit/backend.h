/* The instruction sequences that each architecture provides to stubs and map loops. Emission is pure and thread-safe,
 * so every backend runs on every host. The emitted stubs are position-independent. */
#pragma once

#include "engine/abi/frames.h"
#include "engine/jit/code.h"

/* The stack probe interval. A guard region is at least one page, so the unprobed remainder of a frame plus the callee's
 * first store cannot skip the guard region. */
constexpr size_t STACK_PROBE_BYTES = 2048;
/* copy_memory unrolls a copy of up to this many bytes, and emits a loop for a larger one. */
constexpr size_t UNROLLED_COPY_BYTES = 256;
constexpr size_t TRAMPOLINE_BYTES = 32;
constexpr int LOOP_REGISTER_COUNT = 5;
constexpr uint8_t NO_REGISTER = 0xff;

struct emitter {
  struct code *code;
  const struct backend *backend;
  const struct placement *placement;
  unsigned scratch;      /* a GPR that transfer_piece may clobber to move a vector piece */
  bool needs_vzeroupper; /* a ymm or zmm register has been used since the last vzeroupper */
};

/* Describes the frame record that all emitted code with a call shares, so that one CFI rule unwinds it. A map loop may
 * also save `loop_registers` directly below the record, at descending addresses. The unwinder identifies a loop that
 * saves them by its call instruction, `loop_call`, which uses the backend's `closure` register. */
struct unwind_rule {
  uint8_t frame_pointer, return_address;       /* DWARF register numbers */
  uint8_t loop_registers[LOOP_REGISTER_COUNT]; /* DWARF register numbers, equal to the hardware numbers */
  uint8_t caller_sp_offset;                    /* the caller's sp minus the frame pointer */
  uint8_t call_size;
  uint32_t call, loop_call; /* the last `call_size` bytes of the call instruction in a stub and in a loop */
};

struct backend {
  uint8_t sp, fp;
  uint8_t host_arguments[4];
  /* Caller-saved temporary registers. None is an argument register, except for `data` on x86-64. */
  uint8_t pointer, arguments, callee, closure, data;
  uint8_t hidden_result; /* the register that returns the address of an indirect result, or NO_REGISTER */
  struct unwind_rule unwind;

  void (*emit_landing_pad)(struct code *code);
  /* Emits code that pushes the frame record and allocates `frame`. The code clobbers the `callee` register. */
  void (*emit_prologue)(struct code *code, struct frame frame);
  void (*emit_epilogue)(struct code *code, struct frame frame);
  void (*move_gpr)(struct code *code, unsigned to, unsigned from);
  void (*transfer_word)(struct code *code, enum direction direction, unsigned reg, struct memory memory);
  void (*load_address)(struct code *code, unsigned to, struct memory memory);
  /* Reads exactly `size` bytes at `from`. With `may_pad`, the write to `to` may extend to the next multiple of 8 bytes.
   * The copy may clobber the argument GPRs, but not the argument vector registers. */
  void (*copy_memory)(struct emitter *emitter, struct memory to, struct memory from, size_t size, bool may_pad);
  /* Loads or stores exactly `piece.size` bytes of `value` at `memory`. A store may clobber the piece's register. */
  void (*transfer_piece)(struct emitter *emitter, enum direction direction, const struct placed_value *value,
                         struct piece piece, struct memory memory);
  void (*transfer_preserved_registers)(struct emitter *emitter, enum direction direction, struct memory memory);
  /* Emits vzeroupper if `needs_vzeroupper` is set. No vector register may be live. */
  void (*clear_upper_vector_state)(struct emitter *emitter);
  void (*set_vector_count)(struct code *code, size_t count);
  /* Calls or jumps to the address in `reg`, which is the `callee` or the `closure` register. */
  void (*emit_branch)(struct code *code, enum branch branch, unsigned reg);
  /* Emits code that loads `closure` into the backend's `closure` register and jumps to that vffi_closure's `stub`. */
  void (*emit_trampoline)(struct code *code, uintptr_t closure);

  /* The members from `add_gpr` on are used only by loops.c. */
  void (*add_gpr)(struct code *code, unsigned to, unsigned from);
  /* Subtracts `step` from `reg` and sets the sign flag for emit_sign_branch. transfer_word preserves the flag. */
  void (*decrement_counter)(struct code *code, unsigned reg, size_t step);
  /* Jumps to code offset `target` if the sign flag equals `if_negative`. The encoding has a fixed size for patching. */
  void (*emit_sign_branch)(struct code *code, bool if_negative, size_t target);
  void (*move_vector)(struct emitter *emitter, struct piece to, unsigned from);
  /* Whether transfer_row supports rows of `size` bytes. */
  bool (*can_transfer_rows)(const struct emitter *emitter, size_t size);
  /* Loads or stores a `size`-byte tile row at `offset` in vector register `reg`. `offset` must ascend across calls. */
  void (*transfer_row)(struct emitter *emitter, enum direction direction, unsigned reg, size_t offset, size_t size,
                       struct memory memory);
};

extern const struct backend vf_x86_64_backend, vf_aarch64_backend;

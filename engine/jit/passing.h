/* Emits the moves between memory and the locations of a placement. Shared by stubs.c and loops.c. */
#pragma once

#include "engine/jit/backend.h"

/* Selects the backend for the placement's ABI and emits the landing pad. */
struct emitter vf_begin_function(struct code *code, const struct placement *placement);

static inline struct memory get_frame_slot(const struct emitter *emitter, size_t offset) {
  return make_memory_operand(emitter->backend->sp, offset);
}

static inline struct memory get_pointee_operand(const struct emitter *emitter) {
  return make_memory_operand(emitter->backend->pointer, 0);
}

static inline void emit_load(struct emitter *emitter, unsigned to, struct memory from) {
  emitter->backend->transfer_word(emitter->code, LOAD, to, from);
}

static inline void emit_store(struct emitter *emitter, unsigned from, struct memory to) {
  emitter->backend->transfer_word(emitter->code, STORE, from, to);
}

static inline void load_pointer(struct emitter *emitter, struct memory from) {
  emit_load(emitter, emitter->backend->pointer, from);
}

static inline void emit_load_address(struct emitter *emitter, unsigned to, struct memory memory) {
  emitter->backend->load_address(emitter->code, to, memory);
}

/* Arguments are passed in phase order, because a memory copy clobbers GPRs, and a vector load may clobber a GPR. */
enum phase { TO_MEMORY, TO_VECTORS, TO_GPRS, PHASE_COUNT };

static inline enum phase get_transfer_phase(const struct piece *piece) {
  if (piece->by_reference || piece->location == ON_STACK)
    return TO_MEMORY;
  return piece->location == IN_GPR ? TO_GPRS : TO_VECTORS;
}

/* Whether vf_pass_value reads the bytes of `value` from memory during `phase`. */
bool vf_is_read_in_phase(enum phase phase, const struct placed_value *value);
void vf_pass_value(struct emitter *emitter, enum phase phase, const struct placed_value *value, struct memory from);
/* Loads the result registers of `emitter->placement` from `memory`, or stores them to `memory`. */
void vf_transfer_result(struct emitter *emitter, enum direction direction, struct memory memory);

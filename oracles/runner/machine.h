/* Loads and stores whole register files around a call. Each architecture's machine.S implements the functions, and
 * sandbox.c defines the variables. Not thread-safe. */
#pragma once

#ifdef __x86_64__
#include "oracles/runner/x86_64/architecture.h"
#else
#include "oracles/runner/aarch64/architecture.h"
#endif

/* Offsets in struct registers. */
#define REGISTERS_GPRS 0
#define REGISTERS_X87 256
#define REGISTERS_X87_DEPTH 288
#define REGISTERS_SP 296
#define REGISTERS_PREDICATES 320
#define REGISTERS_VECTORS (REGISTERS_PREDICATES + PREDICATE_FILE_BYTES)
#define REGISTERS_BYTES (REGISTERS_VECTORS + VECTOR_COUNT * MAX_VECTOR_BYTES)

#ifndef __ASSEMBLER__

#include <string.h>

#include "vffi.h"

constexpr size_t GPR_COUNT = 32;
constexpr size_t ARGUMENT_VECTOR_COUNT = 8;
constexpr size_t ARGUMENT_PREDICATE_COUNT = 4;

struct registers {
  uint64_t gprs[GPR_COUNT]; /* indexed by hardware register number */
  uint8_t x87[2][16];
  uint64_t x87_depth;
  uint8_t *sp;                                          /* immediately before the call instruction */
  alignas(64) uint8_t predicates[PREDICATE_FILE_BYTES]; /* vector_stride / 8 bytes each */
  uint8_t vectors[VECTOR_COUNT * MAX_VECTOR_BYTES];     /* vector_stride bytes each */
};

static_assert(offsetof(struct registers, x87) == REGISTERS_X87 && offsetof(struct registers, sp) == REGISTERS_SP &&
              offsetof(struct registers, x87_depth) == REGISTERS_X87_DEPTH &&
              offsetof(struct registers, vectors) == REGISTERS_VECTORS);

extern uint32_t machine_isa; /* selects the vector width: an enum vffi_isa, with 0 for VFFI_ISA_BASE */
extern uint32_t vector_stride;

static inline void copy_registers(struct registers *destination, const struct registers *source) {
  memcpy(destination, source, REGISTERS_VECTORS + ((size_t)VECTOR_COUNT * vector_stride));
}

/* Loads entry_registers, including sp, calls `fn`, and stores exit_registers. */
void call_with_registers(vffi_fn fn);
extern struct registers entry_registers, exit_registers, poison_registers;

/* Loads clobber_values into every register that is caller-saved in the host's ABI. */
void clobber_registers(void);
extern struct registers clobber_values;

/* A trampoline that replaces the callee. It stores callee_entry_registers, runs intercept_hook (if set), which may
 * modify them, calls intercepted_callee with them on the same stack, and stores callee_exit_registers. */
void intercept_call(void);
extern struct registers callee_entry_registers, callee_exit_registers;
extern vffi_fn intercepted_callee, intercept_hook;

/* A trampoline that replaces the callee. Stores captured_registers, calls capture_hook, and loads return_registers. */
void capture_call(void);
extern struct registers captured_registers, return_registers;
extern vffi_fn capture_hook;

#endif

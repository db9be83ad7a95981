/* Stack frame layouts of call stubs and closures, shared by the JIT and the interpreter. Offsets are relative to the
 * lowest address of the frame. There is no shared state. */
#pragma once

#include "engine/abi/placement.h"

/* The `slot_offset` of a value that a closure passes to its handler without copying it. */
constexpr uint32_t IN_PLACE_SLOT = UINT32_MAX;

/* A call frame holds the stack arguments, the result address and a copy of each by-reference piece. A closure frame
 * holds the handler's argument array, the caller's result address, the preserved registers and a slot for each
 * value. */
struct frame {
  uint32_t size, align;
  uint32_t result_address_offset, preserved_offset;
};

struct frames {
  struct frame call, closure;
};

/* Computes the call and closure frames of `placement`, and sets its pieces' `copy_offset`, `value_index` and `move`,
 * and its values' `slot_offset`. */
struct frames vf_compute_frames(struct placement *placement);

/* Whether the frame `call` has space for a by-reference copy (at least 16 bytes) after its 8-byte result address. */
static inline bool can_hold_copies(struct frame call) {
  return call.size >= call.result_address_offset + 8 + 16;
}

/* Whether a by-reference `result` needs a temporary buffer. A callee may assume the natural alignment of an
 * under-aligned result, or interpret the address of a padding-only result as that of an argument. */
static inline bool needs_result_copy(const struct placed_value *result) {
  return is_by_reference(result) && (result->align < result->passed_align || result->is_all_padding);
}

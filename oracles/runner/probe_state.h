/* The state that probe.c, probe_callee.c and probe_caller.c share.
 *
 * `image` holds struct registers up to the last vector argument register, `window_size` stack bytes from sp at the
 * call, and (for a caller) a value buffer with the by-reference arguments. A slot is a GPR or stack word in `image`. */
#pragma once

#include "oracles/runner/call.h"
#include "oracles/runner/trace.h"

constexpr int32_t NO_SLOT = -1;

/* For a by-reference byte: GPR or stack word `slot` holds the address of byte `pointee_offset` of its value. */
struct reference {
  int32_t slot;
  uint32_t pointee_offset;
};

struct probe {
  struct call_state *call;
  const struct shape *shape;
  struct endpoint endpoint;
  size_t window_size, slot_count, image_size; /* `image_size` covers only the registers and the stack bytes */
  uint8_t *image;
  bool *is_pointer_slot;
  void (*callee_hook)(struct probe *probe); /* runs in place of the callee while a caller is probed; may be nullptr */
  /* `references`, `locations` and `read_offsets` are indexed by byte offset in `call->sent`. */
  struct reference *references;
  struct location *locations[2]; /* by access_kind */
  uint32_t *read_offsets;        /* offsets in `image`, or NO_SOURCE */
};

static inline size_t get_image_stack_offset(void) {
  return REGISTERS_VECTORS + (ARGUMENT_VECTOR_COUNT * vector_stride);
}

static inline size_t get_slot_offset(size_t slot) {
  return slot < GPR_COUNT ? REGISTERS_GPRS + (8 * slot) : get_image_stack_offset() + (8 * (slot - GPR_COUNT));
}

struct location get_reference_location(struct reference reference);
/* Records in `probe->locations[access]` that GPR or stack word `slot` holds the address of all of `value`. */
void set_reference_locations(struct probe *probe, enum access_kind access, const struct value_shape *value,
                             size_t slot);
/* Sets the ACCESS_READ locations of `value`. `sources` maps each `call->received` offset to a `probe->image` offset. */
void set_read_locations(struct probe *probe, const struct value_shape *value, const uint32_t *sources);
/* Sets the ACCESS_WRITE locations of `value`. `sources` maps `traced_size` image offsets to `call->sent` offsets. */
void set_write_locations(struct probe *probe, const struct value_shape *value, const uint32_t *sources,
                         size_t traced_size);

/* Sets `probe->locations` for the arguments that the party's callee reads and the result that it writes. */
void probe_callee(struct probe *probe);
/* Set `probe->locations` for the result that the party's caller reads, and for the arguments that it writes. */
void probe_result_reads(struct probe *probe);
void probe_argument_writes(struct probe *probe);

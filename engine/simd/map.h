/* The representation of a vffi_map: its loop body and its generated loops. A map owns its plan and its code. It is
 * immutable after creation, so threads may share it. */
#pragma once

#include "engine/jit/loops.h"
#include "engine/runtime/plan.h"

constexpr int MAX_OPERAND_ALIGN = VFFI_MAX_VECTOR;

enum loop_kind {
  LOOP_UNROLLED, /* VFFI_MAP_STRIDED, for rows of at least one vector */
  LOOP_ORDERED,  /* VFFI_MAP_FALLBACK, one vector per call */
  LOOP_SINGLE,   /* VFFI_MAP_FALLBACK, one element per call */
  LOOP_PACKED,   /* VFFI_MAP_STRIDED, for rows of 1 column; LOOP_PACKED + n is for 2^n columns */
};
constexpr size_t LOOP_KIND_COUNT = LOOP_PACKED + 8; /* up to 128 columns */

/* The data of all operands for one call. Operand i starts at buffer_offsets[i]. */
struct call_buffer {
  alignas(MAX_OPERAND_ALIGN) uint8_t bytes[VFFI_MAX_MAP_BYTES];
};

struct vffi_map {
  vffi_fn fn;
  bool is_convergent, is_masked, has_invariants;
  size_t max_element_size;
  size_t output_align;                   /* row alignment that LOOP_UNROLLED requires */
  loop_function *loops[LOOP_KIND_COUNT]; /* `loops`, `stub` and `chunk` are null if the map is interpreted */
  vffi_stub stub;
  struct code_chunk *chunk;
  struct loop_body body;
  uint16_t buffer_offsets[MAX_LOOP_OPERANDS];
  uint64_t identities[MAX_LOOP_OPERANDS];
  struct vffi_plan *plan;
  size_t loop_offsets[LOOP_KIND_COUNT]; /* offsets in the emitted code; SIZE_MAX for an unused loop */
};

/* Like vffi_map_new, but generates no code, so `function->target` may differ from the host. */
struct vffi_map *vf_create_uncompiled_map(const struct vffi_vector_function *function,
                                          const struct vffi_map_options *options, struct vffi_error *error);
/* A code_generator whose `context` is a map. Emits each loop that the map can use, and sets its `loop_offsets`. */
void vf_emit_map_loops(struct code *code, void *context);

/* Half-open ranges of rows and columns. */
struct element_range {
  size_t first_row, end_row, first_column, end_column;
};

/* Processes `range` in row-major order without a generated loop, with up to `max_batch_size` elements per call. */
void vf_run_map_buffered(const struct vffi_map *map, const struct vffi_operand *operands, struct element_range range,
                         size_t max_batch_size);

static inline uint8_t *get_row_address(struct vffi_operand operand, size_t row) {
  return (uint8_t *)operand.data + ((ptrdiff_t)row * operand.row_stride);
}

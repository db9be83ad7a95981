/* Emits the loops of a vffi_map, for x86-64 or AArch64. Emission is pure and thread-safe. */
#pragma once

#include "engine/jit/backend.h"
#include "vffi_map.h"

/* The operand limit of a loop. The mask parameter of a masked vector function is one more loop-invariant operand. */
constexpr size_t MAX_LOOP_OPERANDS = VFFI_MAX_OPERANDS + 1;

struct loop_operand {
  uint32_t element_bytes; /* 0 for a loop-invariant operand */
  uint32_t bytes, align;  /* size and alignment of the operand's data in one call */
};

/* Describes the call in a map loop, and the operand that supplies each argument. Operand 0 receives the result. */
struct loop_body {
  const struct placement *placement;
  struct frame call_frame;
  size_t lane_count, operand_count;
  struct loop_operand operands[MAX_LOOP_OPERANDS];
  struct value_source {
    uint16_t operand, offset;
  } sources[1 + VFFI_MAX_MAP_PARAMS]; /* indexed like placement->values */
};

/* The `rows` x `columns` elements that one call processes. Unused lanes repeat the operand's first element. */
struct tile {
  size_t rows, columns;
  size_t unroll_factor;
  bool allows_misaligned_output; /* if set, an indirect result is written to the frame, then copied to the output */
};

/* Calls `fn` on `tile_row_count` x `tiles_per_row` tiles of `operands` in row-major order. Both counts must be at least
 * 1, and `tiles_per_row` must be 1 if a tile has more than one row. */
typedef void loop_function(const struct vffi_operand *operands, vffi_fn fn, size_t tile_row_count,
                           size_t tiles_per_row);

void vf_emit_loop(struct code *code, const struct loop_body *body, struct tile tile);

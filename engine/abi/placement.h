/* Placement: the register or stack location of each byte of a call. One pure function per ABI computes it; the JIT, the
 * interpreter and vffi_map only read it. The caller owns each placement; there is no shared state. */
#pragma once

#include <stdio.h>

#include "engine/abi/rules.h"

enum piece_location : uint8_t { IN_GPR, IN_VECTOR, IN_X87, IN_SCALABLE, IN_PREDICATE, ON_STACK };

/* How the interpreter copies a piece: WORD_ moves 4 to 8 bytes, QUAD_ moves 16, and OTHER_MOVE is the slow path. */
enum move_kind : uint8_t { OTHER_MOVE, WORD_IN_GPR, WORD_ON_STACK, WORD_IN_VECTOR, QUAD_IN_VECTOR };

/* Bytes [offset, offset + size) of a value. vf_compute_frames sets `copy_offset`, `value_index` and `move`. */
struct piece {
  uint32_t offset, size;
  uint32_t register_or_offset; /* hardware register number, or offset from the stack pointer at the call */
  enum piece_location location;
  uint8_t register_offset; /* byte offset in the register; nonzero only under Clang quirks */
  bool by_reference;       /* the location holds the address of a copy or of the result buffer */
  bool is_duplicate;       /* the caller writes this piece, but the callee reads these bytes elsewhere */
  uint32_t copy_offset;    /* with `by_reference`, the offset of the copy in the call frame */
  uint16_t value_index;
  enum move_kind move;
};

struct placed_value {
  struct piece *pieces;
  uint32_t piece_count;
  uint32_t size;
  uint32_t slot_offset;  /* offset in the closure frame; set by vf_compute_frames */
  uint16_t align;        /* alignment of the argument or result pointer in the public API */
  uint16_t passed_align; /* excludes a typedef's alignment attribute, which compilers ignore in a call */

  uint8_t narrow_width; /* bit width of an integer that is extended to 32 bits; otherwise 0 */
  bool is_signed;
  bool is_all_padding; /* the type has no value bits, so some compilers do not pass it */
};

/* The registers that a closure must save: callee-saved in the closure's convention, but not in its handler's. */
enum preserved_registers : uint8_t { PRESERVE_NOTHING, PRESERVE_WIN64, PRESERVE_VECTOR_PCS, PRESERVE_SVE };

struct placement {
  struct vffi_target target;
  uint32_t stack_size, stack_align; /* size and alignment of the outgoing argument area */
  uint32_t vector_register_count;   /* number of vector registers that hold arguments */
  bool passes_vector_count;         /* System V variadic call: al holds `vector_register_count` */
  enum preserved_registers preserved;
  size_t value_count;
  struct placed_value *values; /* the result, then the arguments */
  struct piece *next_piece;    /* the first unused piece */
};

/* Adds the pieces of `signature` to `placement` in value order. The target, sizes and alignments are already set. */
typedef bool place_function(const struct vffi_signature *signature, struct abi_rules *rules,
                            struct placement *placement, struct vffi_error *error);

struct abi {
  const char *name;
  enum vffi_abi id;
  unsigned missing_features;   /* vffi_feature bits that no compiler supports on this ABI */
  bool has_family_classifiers; /* the placement function depends on `rules->family` */
  bool extends_integers;       /* integers below 32 bits are extended to 32 bits */
  place_function *place;
};

/* The rules of a compiler of `family` with `quirks`, at the ISA level `isa`. */
struct abi_rules vf_make_rules(const struct abi *abi, enum vffi_isa isa, enum vffi_dialect family, quirk_set quirks);

/* Allocates `count` placements of `signature` in one block. Free it through `placements[0].values`. */
[[nodiscard]] bool vf_allocate_placements(const struct vffi_signature *signature, struct vffi_target target,
                                          struct placement *placements, size_t count);
/* Runs the placement function of `rules->abi`, overwriting an allocated `placement`. */
bool vf_place_by_rules(const struct vffi_signature *signature, struct abi_rules *rules, struct placement *placement,
                       struct vffi_error *error);

/* Whether `a` and `b` assign the same location to the bytes that they have in common. */
bool vf_has_same_location(const struct piece *a, const struct piece *b);
/* The index of the first value of `signature` with a non-padding byte whose location differs between `first` and
 * `second`, or `value_count` if there is none. */
size_t vf_find_placement_difference(const struct vffi_signature *signature, enum data_model model,
                                    const struct placement *first, const struct placement *second);

void vf_print_value_name(FILE *out, size_t value_index);
void vf_print_placed_value(FILE *out, const struct placement *placement, size_t value_index);

static inline struct piece *add_piece(struct placement *placement, struct placed_value *value, size_t offset,
                                      size_t size, enum piece_location location, size_t register_or_offset) {
  if (!value->piece_count++)
    value->pieces = placement->next_piece;
  *placement->next_piece =
      (struct piece){(uint32_t)offset, (uint32_t)size, (uint32_t)register_or_offset, .location = location};
  return placement->next_piece++;
}

/* Allocates `size` bytes of the outgoing argument area, and returns their offset. */
static inline size_t allocate_stack(struct placement *placement, size_t size, size_t align) {
  size_t offset = round_up(placement->stack_size, align);
  placement->stack_size = (uint32_t)(offset + size);
  placement->stack_align = (uint32_t)get_max_size(placement->stack_align, align);
  return offset;
}

/* Whether the entire value is passed or returned through one pointer. */
static inline bool is_by_reference(const struct placed_value *value) {
  return value->piece_count == 1 && value->pieces[0].by_reference;
}

static inline size_t count_x87_pieces(const struct placed_value *result) {
  return result->piece_count && result->pieces[0].location == IN_X87 ? result->piece_count : 0;
}

/* Strided maps: one call applies a vector function to rows x columns elements, with the effect of
 *
 *   for each row r, for each column c: output[r][c] = f(first[r][c], second[r][c], ...)
 *
 * Threads may share a map, and running it allocates no memory. */
#ifndef VFFI_MAP_H
#define VFFI_MAP_H

#include "vffi_names.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  VFFI_MAX_OPERANDS = 16,    /* including the output */
  VFFI_MAX_MAP_BYTES = 4096, /* total size of one call's operands, each rounded up to 64 bytes */
};

/* Options for vffi_map_new. An argument is a parameter of the mapped function, other than its lane mask. A vector that
 * is split over several parameters is one argument. */
struct vffi_map_options {
  /* The operand index of each argument, starting at 1. An operand that appears twice is loaded once. If NULL, arguments
   * use operands 1, 2, 3 and so on. */
  const uint8_t *operands;
  /* The mapped function operates across lanes. It is called exactly once for each sub-group: vffi_map_lanes consecutive
   * columns of one row. All loads of a sub-group precede its stores. */
  bool is_convergent;
  /* If `is_convergent` is set, the element that fills lanes past the end of a row, indexed by operand. The entries for
   * the output and for invariant operands are not read. */
  const void *const *identities;
  bool uses_interpreter; /* generate no code, as when the system forbids executable memory */
};

/* One array of vffi_map_run; operand 0 is the output. For an invariant operand, `data` points to its value, which is
 * read once, before any store. No alignment is required. */
struct vffi_operand {
  const void *data;     /* row 0, column 0 */
  ptrdiff_t row_stride; /* in bytes */
};

enum vffi_map_version {
  VFFI_MAP_STRIDED,  /* full vectors in any order, then the remainder elements */
  VFFI_MAP_FALLBACK, /* in row-major order */
};

enum vffi_map_guard {
  VFFI_GUARD_OVERLAP = 1 << 0,   /* an output element may alias a different input or output element */
  VFFI_GUARD_COLUMNS = 1 << 1,   /* `columns` is not a multiple of the lane count, and rows cannot share a vector */
  VFFI_GUARD_ROWS = 1 << 2,      /* the row count is not a multiple of the rows packed into one vector */
  VFFI_GUARD_ALIGNMENT = 1 << 3, /* the result is returned in memory, and output rows are misaligned */
};

/* `failed_guards` is a mask of vffi_map_guard. A failed overlap or alignment guard selects VFFI_MAP_FALLBACK. A failed
 * column or row guard adds a remainder loop, and selects VFFI_MAP_FALLBACK only if there is no full vector. */
struct vffi_map_report {
  enum vffi_map_version version;
  unsigned failed_guards;
  size_t rows_per_call; /* above 1 if VFFI_MAP_STRIDED packed several rows into one vector */
};

struct vffi_map;

/* `options` may be NULL. The map keeps no pointer to `function` or `options`. */
struct vffi_map *vffi_map_new(const struct vffi_vector_function *function, const struct vffi_map_options *options,
                              struct vffi_error *error);
void vffi_map_free(struct vffi_map *map);
size_t vffi_map_lanes(const struct vffi_map *map);
bool vffi_map_is_compiled(const struct vffi_map *map);

/* Applies `map` to `rows` x `columns` elements of `operands`, and accesses no byte outside their rows. `report` may be
 * NULL. Returns false, with no effect, if `map` or an operand pointer is NULL or a row address would wrap around. */
bool vffi_map_run(const struct vffi_map *map, size_t rows, size_t columns, const struct vffi_operand *operands,
                  struct vffi_map_report *report);
/* Returns text such as "fallback: the output overlaps an operand". The caller frees it with free(). */
char *vffi_map_describe(const struct vffi_map_report *report);

#ifdef __cplusplus
}
#endif

#endif

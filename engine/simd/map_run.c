/* Implements vffi_map_run: evaluates each vffi_map_guard and selects VFFI_MAP_STRIDED or VFFI_MAP_FALLBACK. */
#include <stdckdint.h>

#include "engine/simd/map.h"

/* Slow paths are not inlined, so that the fast path of vffi_map_run does not set up their stack frames. */
#define SLOW_PATH [[gnu::noinline]] static
#define UNLIKELY(condition) __builtin_expect(!!(condition), false)

constexpr unsigned FALLBACK_GUARDS = VFFI_GUARD_OVERLAP | VFFI_GUARD_ALIGNMENT;
constexpr unsigned GUARD_INVALID_RANGE = 1 << 30; /* distinct from every vffi_map_guard */

/* The address range from the start of an operand's lowest row to the end of its highest row. */
struct extent {
  intptr_t begin, end;
};

static inline bool compute_extent(struct vffi_operand operand, size_t rows, size_t row_bytes, struct extent *extent) {
  intptr_t first = (intptr_t)operand.data;
  intptr_t last = 0;
  if (!first || ckd_mul(&last, (intptr_t)rows - 1, operand.row_stride) || ckd_add(&last, first, last))
    return false;
  extent->begin = first < last ? first : last;
  return !ckd_add(&extent->end, first < last ? last : first, (intptr_t)row_bytes) && (extent->begin < 0) == (first < 0);
}

static size_t get_absolute_value(ptrdiff_t stride) {
  return stride < 0 ? -(size_t)stride : (size_t)stride;
}

/* Whether `output` and `input`, whose extents overlap, have no loop-carried dependence: they are identical, or they are
 * disjoint column ranges of one 2D array. */
static bool is_dependence_free(struct vffi_operand output, size_t output_bytes, struct vffi_operand input,
                               size_t input_bytes, size_t rows) {
  if (rows > 1 && input.row_stride != output.row_stride)
    return false;
  if (input.data == output.data)
    return input_bytes == output_bytes;
  if (rows == 1 || !output.row_stride)
    return false;
  size_t pitch = get_absolute_value(output.row_stride);
  ptrdiff_t displacement = (intptr_t)input.data - (intptr_t)output.data;
  size_t phase = displacement < 0 ? pitch - (get_absolute_value(displacement) % pitch) : (size_t)displacement % pitch;
  return phase >= output_bytes && phase + input_bytes <= pitch;
}

/* Returns GUARD_INVALID_RANGE if an operand is null or its address range overflows, VFFI_GUARD_OVERLAP if the output
 * may alias an input or another output row, and otherwise 0. */
static unsigned check_memory_guards(const struct loop_body *body, size_t rows, size_t columns,
                                    const struct vffi_operand *operands) {
  size_t output_bytes = columns * body->operands->element_bytes;
  struct extent output;
  if ((rows | columns) > PTRDIFF_MAX / 8 || !compute_extent(*operands, rows, output_bytes, &output))
    return GUARD_INVALID_RANGE;
  bool overlaps = rows > 1 && get_absolute_value(operands->row_stride) < output_bytes;
  for (size_t i = 1; i < body->operand_count; i++) {
    size_t bytes = columns * body->operands[i].element_bytes;
    struct extent input;
    if (!bytes)
      continue;
    if (!compute_extent(operands[i], rows, bytes, &input))
      return GUARD_INVALID_RANGE;
    overlaps |= input.begin < output.end && output.begin < input.end &&
                !is_dependence_free(*operands, output_bytes, operands[i], bytes, rows);
  }
  return overlaps ? VFFI_GUARD_OVERLAP : 0;
}

/* A fast sufficient condition for check_memory_guards, which is slower than a small vffi_map_run, to return 0: `rows`,
 * `columns` and strides are below 2^30, and each input is at least the largest operand extent away from the output. */
static inline bool are_operands_trivially_disjoint(const struct vffi_map *map, size_t rows, size_t columns,
                                                   const struct vffi_operand *operands) {
  uintptr_t output = (uintptr_t)operands->data;
  size_t stride = (size_t)operands->row_stride;
  if (UNLIKELY(stride < columns * map->body.operands->element_bytes && rows != 1))
    return false;
  uintptr_t addresses = output - 1;
  size_t min_distance = SIZE_MAX;
  for (const struct vffi_operand *input = operands + map->body.operand_count; --input > operands;) {
    addresses |= (uintptr_t)input->data - 1;
    stride = get_max_size(stride, (size_t)input->row_stride);
    min_distance = get_min_size(min_distance, get_absolute_value((ptrdiff_t)((uintptr_t)input->data - output)));
  }
  return !(((rows - 1) | (columns - 1) | stride | (addresses >> 32)) >> 30) &&
         min_distance >= ((rows - 1) * stride) + (columns * map->max_element_size);
}

/* Returns `count` / `divisor`, by a shift if `divisor` is a power of two, as it is except with some SVE lengths. */
static inline size_t divide_by_tile_dimension(size_t count, size_t divisor) {
  return UNLIKELY(divisor & (divisor - 1)) ? count / divisor : count >> __builtin_ctzl(divisor);
}

/* ---- VFFI_MAP_STRIDED and VFFI_MAP_FALLBACK ---- */

/* Runs `map` row by row: whole vectors with the LOOP_ORDERED loop, then the remaining columns through a buffer. */
static void run_fallback_by_rows(const struct vffi_map *map, size_t rows, size_t columns,
                                 const struct vffi_operand *operands) {
  size_t lanes = map->body.lane_count;
  size_t tiles_per_row = columns / lanes;
  for (size_t row = 0; row < rows; row++) {
    struct vffi_operand row_operands[MAX_LOOP_OPERANDS];
    for (size_t i = 0; i < map->body.operand_count; i++)
      row_operands[i] = (struct vffi_operand){get_row_address(operands[i], row), 0};
    map->loops[LOOP_ORDERED](row_operands, map->fn, 1, tiles_per_row);
    vf_run_map_buffered(map, row_operands, (struct element_range){0, 1, tiles_per_row * lanes, columns}, lanes);
  }
}

/* Runs VFFI_MAP_FALLBACK. With VFFI_GUARD_OVERLAP in `failed_guards`, each element may depend on the previous one, so
 * each call processes one element, or a whole sub-group if `map->is_convergent` is set. */
static void run_fallback_loop(const struct vffi_map *map, size_t rows, size_t columns,
                              const struct vffi_operand *operands, unsigned failed_guards) {
  size_t batch_size = failed_guards & VFFI_GUARD_OVERLAP && !map->is_convergent ? 1 : map->body.lane_count;
  if (!map->chunk || columns < batch_size)
    vf_run_map_buffered(map, operands, (struct element_range){0, rows, 0, columns}, batch_size);
  else if (columns % batch_size)
    run_fallback_by_rows(map, rows, columns, operands);
  else
    map->loops[batch_size < map->body.lane_count ? LOOP_SINGLE : LOOP_ORDERED](operands, map->fn, rows,
                                                                               columns / batch_size);
}

/* How VFFI_MAP_STRIDED divides the loop nest into tiles. */
struct tiling {
  size_t loop, rows_per_tile, tile_row_count, tiles_per_row;
  unsigned failed_guards;
};

/* Runs the whole tiles of `tiling`, then the remaining rows if `rows_per_tile` > 1, or else the remaining columns. */
static void run_strided_loop_with_tail(const struct vffi_map *map, size_t rows, size_t columns,
                                       const struct vffi_operand *operands, struct tiling tiling) {
  struct element_range tail = {0, rows, 0, columns};
  if (map->chunk) {
    map->loops[tiling.loop](operands, map->fn, tiling.tile_row_count, tiling.tiles_per_row);
    if (tiling.rows_per_tile > 1)
      tail.first_row = tiling.tile_row_count * tiling.rows_per_tile;
    else
      tail.first_column = tiling.tiles_per_row * map->body.lane_count;
  }
  vf_run_map_buffered(map, operands, tail, map->body.lane_count);
}

static inline struct tiling compute_tiling(const struct vffi_map *map, size_t rows, size_t columns,
                                           struct vffi_operand output) {
  size_t lanes = map->body.lane_count;
  bool is_dividing_power_of_two = !((columns | lanes) & (columns - 1));
  if (columns < lanes && is_dividing_power_of_two && !map->is_convergent) {
    size_t shift = __builtin_ctzl(columns);
    size_t tile_row_count = divide_by_tile_dimension(rows, lanes >> shift);
    unsigned failed_guards = tile_row_count * (lanes >> shift) < rows ? VFFI_GUARD_ROWS : 0;
    return (struct tiling){LOOP_PACKED + shift, lanes >> shift, tile_row_count, 1, failed_guards};
  }
  size_t tiles_per_row = divide_by_tile_dimension(columns, lanes);
  uintptr_t row_address_bits = (uintptr_t)output.data | (rows > 1 ? output.row_stride : 0);
  unsigned failed_guards = (tiles_per_row * lanes < columns ? VFFI_GUARD_COLUMNS : 0) |
                           (tiles_per_row && row_address_bits & (map->output_align - 1) ? VFFI_GUARD_ALIGNMENT : 0);
  return (struct tiling){LOOP_UNROLLED, 1, rows, tiles_per_row, failed_guards};
}

SLOW_PATH bool run_map_with_guards(const struct vffi_map *map, size_t rows, size_t columns,
                                   const struct vffi_operand *operands, struct vffi_map_report *report) {
  unsigned failed_guards = check_memory_guards(&map->body, rows, columns, operands);
  if (failed_guards == GUARD_INVALID_RANGE)
    return false;
  struct tiling tiling = compute_tiling(map, rows, columns, *operands);
  failed_guards |= tiling.failed_guards;
  bool is_strided =
      !failed_guards || (tiling.tile_row_count && tiling.tiles_per_row && !(failed_guards & FALLBACK_GUARDS));
  if (report)
    *report = (struct vffi_map_report){is_strided ? VFFI_MAP_STRIDED : VFFI_MAP_FALLBACK, failed_guards,
                                       is_strided ? tiling.rows_per_tile : 1};
  if (!failed_guards && map->chunk)
    map->loops[tiling.loop](operands, map->fn, tiling.tile_row_count, tiling.tiles_per_row);
  else if (is_strided)
    run_strided_loop_with_tail(map, rows, columns, operands, tiling);
  else
    run_fallback_loop(map, rows, columns, operands, failed_guards);
  return true;
}

/* Loop-invariant operands are copied, because the output may overwrite them and the callee needs them aligned. */
SLOW_PATH bool run_map_with_invariants(const struct vffi_map *map, size_t rows, size_t columns,
                                       const struct vffi_operand *user_operands, struct vffi_map_report *report) {
  struct call_buffer copies;
  struct vffi_operand operands[MAX_LOOP_OPERANDS];
  operands[0] = user_operands[0];
  for (size_t i = 1; i < map->body.operand_count; i++) {
    struct loop_operand shape = map->body.operands[i];
    uint8_t *copy = copies.bytes + map->buffer_offsets[i];
    operands[i] = shape.element_bytes ? user_operands[i] : (struct vffi_operand){copy, 0};
    if (map->is_masked && i + 1 == map->body.operand_count)
      memset(copy, 0xff, shape.bytes);
    else if (!user_operands[i].data)
      return false;
    else if (!shape.element_bytes)
      memcpy(copy, user_operands[i].data, shape.bytes);
  }
  return run_map_with_guards(map, rows, columns, operands, report);
}

SLOW_PATH bool run_slow_path(const struct vffi_map *map, size_t rows, size_t columns,
                             const struct vffi_operand *operands, struct vffi_map_report *report) {
  if (!map || !operands)
    return false;
  if (!rows || !columns) {
    if (report)
      *report = (struct vffi_map_report){.rows_per_call = 1};
    return true;
  }
  if (map->has_invariants)
    return run_map_with_invariants(map, rows, columns, operands, report);
  return run_map_with_guards(map, rows, columns, operands, report);
}

bool vffi_map_run(const struct vffi_map *map, size_t rows, size_t columns, const struct vffi_operand *operands,
                  struct vffi_map_report *report) {
  if (UNLIKELY(!map || !operands || !map->chunk || map->has_invariants ||
               !are_operands_trivially_disjoint(map, rows, columns, operands)))
    return run_slow_path(map, rows, columns, operands, report);
  struct tiling tiling = compute_tiling(map, rows, columns, *operands);
  if (UNLIKELY(tiling.failed_guards))
    return run_slow_path(map, rows, columns, operands, report);
  if (report)
    *report = (struct vffi_map_report){VFFI_MAP_STRIDED, 0, tiling.rows_per_tile};
  map->loops[tiling.loop](operands, map->fn, tiling.tile_row_count, tiling.tiles_per_row);
  return true;
}

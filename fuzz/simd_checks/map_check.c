#include "fuzz/simd_checks/map_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static constexpr size_t REGION_SIZE = 1 << 15;

/* vffi_map_run operates on `regions`, and run_reference_loop_nest on the copies in `expected_regions`. */
static struct guarded_region regions[MAX_MAPPED_VALUES], expected_regions[MAX_MAPPED_VALUES];

struct map_check {
  struct choice_source *choices;
  const struct mapped_function *mapped;
  size_t operand_count;
  uint8_t operand_indices[MAX_MAPPED_VALUES]; /* by value index; values may share an operand */
  struct mapped_value kinds[MAX_MAPPED_VALUES];
  uint64_t identities[MAX_MAPPED_VALUES];

  size_t row_count, column_count;
  struct vffi_operand operands[MAX_MAPPED_VALUES];
  size_t region_indices[MAX_MAPPED_VALUES];
};

/* ---- Generating a loop nest ---- */

static void choose_loop_bounds(struct map_check *check) {
  struct choice_source *choices = check->choices;
  size_t lane_count = check->mapped->lane_count;
  size_t full_columns = lane_count * (1 + choose_index(choices, 9));
  const size_t column_counts[] = {
      full_columns, full_columns + choose_index(choices, lane_count), choose_index(choices, lane_count + 1),
      (size_t)1 << choose_index(choices, __builtin_ctzl(round_up_to_power_of_two(lane_count)) + 1)};
  check->column_count = column_counts[get_min_size(choose_index(choices, 5), 3)];
  size_t rows_per_call = check->column_count && check->column_count < lane_count ? lane_count / check->column_count : 1;
  check->row_count = (rows_per_call * (1 + choose_index(choices, 3))) +
                     (choose_bool(choices, 2) ? choose_index(choices, rows_per_call + 1) : 0);
  check->row_count -= choose_bool(choices, 8) ? rows_per_call : 0;
}

static size_t get_row_size(const struct map_check *check, size_t operand) {
  return check->kinds[operand].size * (check->kinds[operand].is_invariant ? 1 : check->column_count);
}

/* Returns the byte offset of the last row of `operand` from row 0. It is negative if `row_stride` is negative. */
static ptrdiff_t get_last_row_offset(const struct map_check *check, size_t operand) {
  bool has_rows = check->row_count && !check->kinds[operand].is_invariant;
  return has_rows ? (ptrdiff_t)(check->row_count - 1) * check->operands[operand].row_stride : 0;
}

static ptrdiff_t get_lowest_row_offset(const struct map_check *check, size_t operand) {
  return get_last_row_offset(check, operand) < 0 ? get_last_row_offset(check, operand) : 0;
}

static size_t get_operand_extent(const struct map_check *check, size_t operand) {
  return labs(get_last_row_offset(check, operand)) + get_row_size(check, operand);
}

static void choose_stride(struct map_check *check, size_t operand) {
  struct choice_source *choices = check->choices;
  size_t size = get_row_size(check, operand);
  const size_t disjoint[] = {size, size + choose_index(choices, 20), round_up(size, 256),
                             (2 * size) + choose_index(choices, 3)};
  const size_t overlapping[] = {0, size - (size > 0), choose_index(choices, size + 1)};
  size_t stride = choose_bool(choices, operand ? 5 : 12) ? overlapping[choose_index(choices, COUNT_OF(overlapping))]
                                                         : disjoint[choose_index(choices, COUNT_OF(disjoint))];
  check->operands[operand].row_stride = (ptrdiff_t)(choose_bool(choices, 4) ? -stride : stride);
  if (operand && choose_bool(choices, 3))
    check->operands[operand].row_stride = check->operands->row_stride;
  while (get_operand_extent(check, operand) > REGION_SIZE)
    check->row_count /= 2;
}

/* Allocates and fills `operand`, with row 0 at byte `first_row` of `regions[region_index]`. Fails if out of bounds. */
static bool try_allocate_operand(struct map_check *check, size_t operand, size_t region_index, ptrdiff_t first_row) {
  ptrdiff_t start = first_row + get_lowest_row_offset(check, operand);
  size_t size = get_operand_extent(check, operand);
  if (start < 0 || start + size > (size_t)(regions[region_index].end - regions[region_index].begin))
    return false;
  check->region_indices[operand] = region_index;
  check->operands[operand].data = regions[region_index].begin + first_row;
  fill_random_bytes(check->choices, regions[region_index].begin + start, size);
  memcpy(expected_regions[region_index].begin + start, regions[region_index].begin + start, size);
  return true;
}

/* Positions `operand` at a boundary case of overlap with the output operand: the same address, an offset of one element
 * or row, or adjacent at either end. The offset is sometimes adjusted by one byte. */
static bool try_allocate_aliased_operand(struct map_check *check, size_t operand) {
  struct choice_source *choices = check->choices;
  ptrdiff_t row_size = (ptrdiff_t)get_row_size(check, operand);
  ptrdiff_t last_row = get_last_row_offset(check, operand);
  ptrdiff_t output_size = (ptrdiff_t)get_row_size(check, 0);
  ptrdiff_t output_last_row = get_last_row_offset(check, 0);
  ptrdiff_t element_size = (ptrdiff_t)check->kinds->size;
  ptrdiff_t stride = check->operands->row_stride;
  // clang-format off
  const ptrdiff_t distances[] = {0, 0, element_size, -element_size, output_size, -row_size, stride, -stride,
                                 output_last_row + output_size, -last_row - row_size,
                                 output_last_row - row_size, output_size - last_row,
                                 (ptrdiff_t)choose_index(choices, 256) - 128};
  // clang-format on
  ptrdiff_t distance = distances[choose_index(choices, COUNT_OF(distances))];
  distance += choose_bool(choices, 4) ? (ptrdiff_t)choose_index(choices, 3) - 1 : 0;
  return try_allocate_operand(check, operand, 0, (const uint8_t *)check->operands->data - regions->begin + distance);
}

static void allocate_disjoint_operand(struct map_check *check, size_t operand) {
  size_t max_offset = regions[operand].end - regions[operand].begin - get_operand_extent(check, operand);
  size_t random_offset = choose_index(check->choices, max_offset + 1);
  const size_t starts[] = {0, max_offset, random_offset, random_offset & ~(size_t)255};
  ptrdiff_t start = (ptrdiff_t)starts[choose_index(check->choices, COUNT_OF(starts))];
  try_allocate_operand(check, operand, operand, start - get_lowest_row_offset(check, operand));
}

static void generate_loop_nest(struct map_check *check) {
  choose_loop_bounds(check);
  for (size_t i = 0; i < check->operand_count; i++)
    choose_stride(check, i);
  bool may_overlap = choose_bool(check->choices, 2);
  char description[MAX_MAPPED_VALUES * 64] = "";
  for (size_t i = 0, length = 0; i < check->operand_count; i++) {
    if (!i || !may_overlap || !choose_bool(check->choices, 2) || !try_allocate_aliased_operand(check, i))
      allocate_disjoint_operand(check, i);
    length += snprintf(description + length, 64, " %zu bytes at %zu:%td by %td;", check->kinds[i].size,
                       check->region_indices[i],
                       (const uint8_t *)check->operands[i].data - regions[check->region_indices[i]].begin,
                       check->operands[i].row_stride);
  }
  set_check_context("map: %s%s of %zu lanes over %zu x %zu with%s", check->mapped->name,
                    check->mapped->is_convergent ? ", convergent," : "", check->mapped->lane_count, check->row_count,
                    check->column_count, description);
}

/* ---- The reference loop nest ---- */

static uint8_t *get_expected_element(const struct map_check *check, size_t operand, size_t row, size_t column) {
  size_t region_index = check->region_indices[operand];
  return expected_regions[region_index].begin +
         ((const uint8_t *)check->operands[operand].data - regions[region_index].begin) +
         ((ptrdiff_t)row * check->operands[operand].row_stride) + (column * check->kinds[operand].size);
}

static void run_reference_loop_nest(const struct map_check *check) {
  alignas(16) uint8_t buffers[MAX_MAPPED_VALUES][MAX_MAPPED_BYTES];
  uint8_t *values[MAX_MAPPED_VALUES];
  for (size_t i = 0; i < check->mapped->value_count; i++)
    values[i] = buffers[check->operand_indices[i]];
  for (size_t i = 1; i < check->operand_count; i++)
    if (check->kinds[i].is_invariant)
      memcpy(buffers[i], get_expected_element(check, i, 0, 0), check->kinds[i].size);
  size_t step = check->mapped->is_convergent ? check->mapped->lane_count : 1;
  for (size_t row = 0; row < check->row_count; row++) {
    for (size_t column = 0; column < check->column_count; column += step) {
      size_t active_count = get_min_size(step, check->column_count - column);
      for (size_t i = 1; i < check->operand_count; i++)
        for (size_t k = 0; k < step && !check->kinds[i].is_invariant; k++)
          memcpy(buffers[i] + (k * check->kinds[i].size),
                 k < active_count ? get_expected_element(check, i, row, column + k)
                                  : (const void *)&check->identities[i],
                 check->kinds[i].size);
      check->mapped->compute_reference(check->mapped, values, step);
      memcpy(get_expected_element(check, 0, row, column), buffers[0], active_count * check->kinds->size);
    }
  }
}

/* ---- Verification ---- */

static void expect_report_property(bool condition, const char *property, const struct vffi_map_report *report) {
  CHECK(condition, "%s is inconsistent with the report '%s'", property, vffi_map_describe(report));
}

static void check_map_report(const struct map_check *check, const struct vffi_map_report *report) {
  size_t lane_count = check->mapped->lane_count;
  unsigned failed_guards = report->failed_guards;
  bool is_packed = !check->mapped->is_convergent && check->column_count < lane_count &&
                   lane_count % check->column_count == 0 && is_power_of_two(check->column_count);
  size_t tile_rows = is_packed ? lane_count / check->column_count : 1;
  bool is_disjoint = check->row_count == 1 || (size_t)labs(check->operands->row_stride) >= get_row_size(check, 0);
  for (size_t i = 1; i < check->operand_count; i++)
    is_disjoint &= check->region_indices[i] || check->kinds[i].is_invariant;
  bool is_aligned = ((uintptr_t)check->operands->data | check->operands->row_stride) % 256 == 0;
  bool is_strided = !(failed_guards & (VFFI_GUARD_OVERLAP | VFFI_GUARD_ALIGNMENT)) &&
                    (is_packed ? check->row_count >= tile_rows : check->column_count >= lane_count);
  expect_report_property(!is_disjoint || !(failed_guards & VFFI_GUARD_OVERLAP), "VFFI_GUARD_OVERLAP", report);
  expect_report_property(!is_aligned || !(failed_guards & VFFI_GUARD_ALIGNMENT), "VFFI_GUARD_ALIGNMENT", report);
  expect_report_property(!(failed_guards & VFFI_GUARD_COLUMNS) == (is_packed || check->column_count % lane_count == 0),
                         "VFFI_GUARD_COLUMNS", report);
  expect_report_property(!(failed_guards & VFFI_GUARD_ROWS) == (check->row_count % tile_rows == 0), "VFFI_GUARD_ROWS",
                         report);
  expect_report_property((report->version == VFFI_MAP_STRIDED) == is_strided, "version", report);
  expect_report_property(report->rows_per_call == (is_strided ? tile_rows : 1), "rows_per_call", report);
}

static void check_call_count(const struct map_check *check, const struct vffi_map_report *report, size_t call_count) {
  size_t lane_count = check->mapped->lane_count;
  size_t expected = check->mapped->is_convergent
                        ? check->row_count * ((check->column_count + lane_count - 1) / lane_count)
                        : ((check->row_count * check->column_count) + lane_count - 1) / lane_count;
  if (check->mapped->is_convergent || report->version == VFFI_MAP_STRIDED)
    CHECK(call_count == expected, "the map made %zu calls; expected %zu", call_count, expected);
}

static void check_loop_nest(struct map_check *check, const struct vffi_map *map, struct map_counters *counters) {
  generate_loop_nest(check);
  run_reference_loop_nest(check);
  size_t *call_count = check->mapped->call_count;
  if (call_count)
    *call_count = 0;
  struct vffi_map_report report;
  CHECK(vffi_map_run(map, check->row_count, check->column_count, check->operands, &report),
        "vffi_map_run returned false for a valid loop nest of %zu rows and %zu columns", check->row_count,
        check->column_count);
  for (size_t i = 0; i < check->operand_count; i++)
    check_bytes_match_reference(vffi_map_is_compiled(map) ? "the compiled map" : "the interpreted map",
                                regions[i].begin, expected_regions[i].begin, regions[i].end - regions[i].begin);
  if (check->row_count && check->column_count)
    check_map_report(check, &report);
  if (call_count)
    check_call_count(check, &report, *call_count);
  counters->run_count++;
  counters->versions[report.version]++;
  counters->packed_count += report.rows_per_call > 1;
  counters->interpreted_count += !vffi_map_is_compiled(map);
  for (size_t i = 0; i < COUNT_OF(counters->failed_guards); i++)
    counters->failed_guards[i] += (report.failed_guards >> i) & 1;
}

static void choose_operands(struct map_check *check) {
  for (size_t i = 0; i < check->mapped->value_count; i++) {
    struct mapped_value value = check->mapped->values[i];
    size_t shared_operand = check->operand_count > 1 ? 1 + choose_index(check->choices, check->operand_count - 1) : 0;
    bool is_shared = shared_operand && check->kinds[shared_operand].size == value.size &&
                     check->kinds[shared_operand].is_invariant == value.is_invariant && choose_bool(check->choices, 3);
    check->operand_indices[i] = (uint8_t)(is_shared ? shared_operand : check->operand_count++);
    check->kinds[check->operand_indices[i]] = value;
  }
  fill_random_bytes(check->choices, check->identities, sizeof check->identities);
}

void check_map(struct choice_source *choices, const struct mapped_function *mapped, size_t run_count,
               struct map_counters *counters) {
  struct map_check check = {.choices = choices, .mapped = mapped};
  const void *identities[MAX_MAPPED_VALUES];
  for (size_t i = 0; i < MAX_MAPPED_VALUES; i++) {
    identities[i] = &check.identities[i];
    if (!regions[i].begin) {
      regions[i] = map_guarded_region(REGION_SIZE);
      expected_regions[i] = map_guarded_region(REGION_SIZE);
    }
  }
  choose_operands(&check);
  set_check_context("map: %s", mapped->name);
  struct vffi_error error;
  struct vffi_map_options options = {.operands = check.operand_count < mapped->value_count ? check.operand_indices + 1
                                                                                           : nullptr,
                                     .is_convergent = mapped->is_convergent,
                                     .identities = identities,
                                     .uses_interpreter = choose_bool(choices, 5)};
  struct vffi_map *map = vffi_map_new(&mapped->function, &options, &error);
  CHECK(map, "vffi_map_new failed: %s", error.message);
  CHECK(vffi_map_lanes(map) == mapped->lane_count, "vffi_map_lanes is %zu; expected %zu", vffi_map_lanes(map),
        mapped->lane_count);
  for (size_t i = 0; i < run_count; i++)
    check_loop_nest(&check, map, counters);
  vffi_map_free(map);
}

/* Tests vffi_map, which applies a compiled vector function to strided arrays. */
#include <errno.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "engine/simd/map.h"
#include "engine/tests/exception.h"
#include "engine/tests/fixtures.h"
#include "engine/tests/hooks.h"
#include "fuzz/simd_checks/map_check.h"
#include "vffi_lanes.h"

typedef int v4i __attribute__((vector_size(16)));
#define V4I "typedef int v __attribute__((vector_size(16)));"
#define OPERANDS(...) ((struct vffi_operand[]){__VA_ARGS__})

static size_t call_count;
static struct vffi_error error;

static struct vffi_map *create_map(const char *text, vffi_fn fn, struct vffi_map_options options) {
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *function = types ? vffi_parse(types, text, strlen(text)) : nullptr;
  error = (struct vffi_error){.status = VFFI_NO_MEMORY};
  struct vffi_map *map = function ? vffi_map_new(&(struct vffi_vector_function){.fn = fn,
                                                                                .signature = function->signature,
                                                                                .target.abi = vffi_host_abi()},
                                                 &options, &error)
                                  : nullptr;
  vffi_types_free(types);
  return map;
}

static v4i divide_vectors(v4i a, v4i b, int offset) {
  call_count++;
  assert_true(b[0] && b[1] && b[2] && b[3]);
  return (a / b) + offset;
}

static struct vffi_map *create_division_map(enum call_mode mode) {
  return create_map(V4I "v f(v, v, int);", (vffi_fn)divide_vectors,
                    (struct vffi_map_options){.uses_interpreter = mode == INTERPRETED});
}

static void assert_map_description(const struct vffi_map_report *report, const char *expected) {
  char *text = vffi_map_describe(report);
  assert_string_equal(text, expected);
  free(text);
}

static void average_bytes(void *result, void *const *args, void *) {
  call_count++;
  for (size_t i = 0; i < 64; i++)
    ((uint8_t *)result)[i] = (uint8_t)((((uint8_t *)args[0])[i] + ((uint8_t *)args[1])[i] + 1) / 2);
}

TEST(a_block_of_8_by_8_bytes_is_mapped_in_one_call) {
  struct vffi_types *types = vffi_types_new();
  const struct vffi_type *v = vffi_vector(types, vffi_scalar(VFFI_UCHAR), 64);
  struct vffi_vector_function function = {.signature = vffi_function(types, v, (const struct vffi_type *[]){v, v}, 2),
                                          .target = {vffi_host_abi(), VFFI_ISA_AVX512, VFFI_DIALECT_GCC, 0}};
  function.target.isa = vffi_host_runs(function.target) ? VFFI_ISA_AVX512 : VFFI_ISA_BASE;
  function.fn = vffi_closure_fn(
      vffi_closure_new(vffi_plan_new(function.signature, function.target, nullptr), average_bytes, nullptr, nullptr));
  uint8_t image[16][24];
  for (size_t i = 0; i < (size_t)16 * 24; i++)
    image[i / 24][i % 24] = (uint8_t)(i * i);
  struct vffi_map_report report;
  assert_true(vffi_map_run(vffi_map_new(&function, nullptr, nullptr), 8, 8,
                           OPERANDS({&image[0][8], 24}, {image, 24}, {&image[15][16], -24}), &report));
  assert_int_equal(call_count, 1);
  assert_map_description(&report, "strided, 8 rows to a call");
  for (size_t i = 0; i < 64; i++)
    assert_int_equal(image[i / 8][8 + (i % 8)], (image[i / 8][i % 8] + image[15 - (i / 8)][16 + (i % 8)] + 1) / 2);
}

TEST(an_overlapping_output_preserves_the_loop_carried_dependence) {
  for (enum call_mode mode = 0; mode < CALL_MODE_COUNT; mode++) {
    int x[10] = {5};
    int ones[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    struct vffi_map_report report;
    x[2] = 3; /* the loop-invariant scalar operand, which the output overwrites */
    assert_true(
        vffi_map_run(create_division_map(mode), 1, 8, OPERANDS({x + 1, 0}, {x, 0}, {ones, 0}, {x + 2, 0}), &report));
    assert_int_equal(x[8], 5 + (8 * 3));
    assert_false(x[9]);
    assert_map_description(&report, "fallback: the output overlaps an operand");
  }
}

/* Each row ends at a guard page. Padding lanes must not contain a zero divisor. */
TEST(remainder_iterations_do_not_access_guard_pages_between_rows) {
  constexpr long ROW_COUNT = 5;
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  uint8_t *pages = map_guarded_region((size_t)2 * ROW_COUNT * page).begin;
  for (size_t row = 0; row < ROW_COUNT; row++)
    assert_int_equal(mprotect(pages + (((2 * row) + 1) * page), page, PROT_NONE), 0);
  for (size_t i = 0; i < (size_t)CALL_MODE_COUNT * 20; i++) {
    size_t columns = 1 + (i / CALL_MODE_COUNT);
    struct vffi_operand rows = {pages + page - (4 * columns), (ptrdiff_t)(2 * page)};
    for (size_t row = 0; row < ROW_COUNT; row++)
      memset(pages + (2 * row * page), 1, page);
    struct vffi_map *map = create_division_map(i % CALL_MODE_COUNT);
    assert_true(vffi_map_run(map, ROW_COUNT, columns, OPERANDS(rows, rows, rows, {&(int){6}, 0}), nullptr));
    for (size_t row = 0; row < ROW_COUNT; row++) {
      const int *end = (const int *)(pages + (((2 * row) + 1) * page));
      assert_int_equal(end[-1], 7);
      assert_int_equal(*(end - columns), 7);
      assert_int_equal(*(end - columns - 1), 0x01010101);
    }
    vffi_map_free(map);
  }
}

static struct vffi_subgroup *int4_subgroup;

/* Returns, in every lane, the sum of the lanes of `x` whose index in `i` is at most `m`. */
static v4i sum_lanes_up_to_index(v4i x, v4i i, int m) {
  v4i selected = x & (i <= m);
  int sum = 0;
  call_count++;
  vffi_reduce(int4_subgroup, &sum, &selected, VFFI_ADD);
  return (v4i){sum, sum, sum, sum};
}

/* Runs `map` (sum_lanes_up_to_index with limit `m`) on two rows of `columns` values 1, 2, 3, ... and checks the sums.
 * If `is_shifted`, the output overlaps the input, forcing VFFI_MAP_FALLBACK. */
static void check_subgroup_sums(const struct vffi_map *map, int columns, int m, bool is_shifted) {
  int memory[4][13] = {};
  int indices[12];
  int *x = &memory[0][1];
  int *sums = is_shifted ? memory[0] : memory[2];
  for (int i = 0; i < 12; i++)
    x[i] = x[13 + i] = 1 + (indices[i] = i);
  struct vffi_map_report report;
  call_count = 0;
  assert_true(vffi_map_run(map, 2, columns, OPERANDS({sums, 52}, {x, 52}, {indices, 0}, {&m, 0}), &report));
  assert_int_equal(call_count, 2 * (((size_t)columns + 3) / 4));
  assert_int_equal(report.rows_per_call, 1);
  assert_int_equal((report.version == VFFI_MAP_FALLBACK), (is_shifted || columns < 4));
  for (int i = 0; i < columns; i++) {
    int sum = 0;
    for (int k = i & ~3; k <= (i | 3) && k <= m && k < columns; k++)
      sum += k + 1;
    assert_int_equal(sums[i], sum);
    assert_int_equal(sums[13 + i], sum);
  }
}

TEST(a_convergent_function_is_called_once_for_each_subgroup) {
  int4_subgroup = vffi_subgroup_new(VFFI_INT, 4, nullptr);
  for (enum call_mode mode = 0; mode < CALL_MODE_COUNT; mode++) {
    struct vffi_map *map =
        create_map(V4I "v f(v, v, int);", (vffi_fn)sum_lanes_up_to_index,
                   (struct vffi_map_options){.is_convergent = true,
                                             .identities = (const void *[]){nullptr, &(int){}, &(int){}},
                                             .uses_interpreter = mode == INTERPRETED});
    for (int columns = 1; columns <= 12; columns++)
      for (int m = -1; m <= 12; m++)
        for (int is_shifted = 0; is_shifted < 2; is_shifted++)
          check_subgroup_sums(map, columns, m, is_shifted);
    vffi_map_free(map);
  }
}

static void check_random_maps(uint64_t seed, size_t count) {
  struct choice_source choices = {.prng = {seed}};
  struct map_counters counters = {};
  for (size_t i = 0; i < count; i++)
    check_random_map(&choices, 5, &counters);
  const size_t outcome_counts[] = {counters.packed_count,     counters.interpreted_count, counters.versions[0],
                                   counters.failed_guards[0], counters.failed_guards[1],  counters.failed_guards[2],
                                   counters.failed_guards[3]};
  for (size_t i = 0; i < COUNT_OF(outcome_counts); i++) {
    assert_true(outcome_counts[i] > counters.run_count / 50);
    assert_true(outcome_counts[i] < counters.run_count * 3 / 4);
  }
}

TEST(random_maps_match_the_scalar_loop_for_each_guard_outcome) {
  check_random_maps(1, 800);
}

TEST(maps_support_a_non_power_of_two_sve_length) {
  if (prctl(PR_SVE_SET_VL, 48, 0, 0, 0) < 0 || vffi_host_sve_bits() != 384)
    skip();
  check_random_maps(2, 300);
}

static void check_division_map(const struct vffi_map *map) {
  int x[] = {10, 20, 30, 40, 50};
  assert_true(vffi_map_run(map, 1, 5, OPERANDS({x, 0}, {x, 0}, {x, 0}, {&(int){1}, 0}), nullptr));
  assert_int_equal(x[0], 2);
  assert_int_equal(x[4], 2);
}

TEST(maps_are_interpreted_if_executable_memory_is_denied) {
  hooks.executable_errno = EACCES;
  struct vffi_map *map = create_division_map(GENERATED);
  assert_false(vffi_map_is_compiled(map));
  check_division_map(map);
}

TEST(a_map_allocation_failure_is_reported_without_a_leak) {
  struct vffi_map *map = nullptr;
  long failure_count = 0;
  for (; !map; failure_count++) {
    long before = hooks.heap_bytes;
    hooks.failing_request = hooks.request_count + failure_count + 1;
    map = create_division_map(GENERATED);
    assert_true(map || (error.status == VFFI_NO_MEMORY && hooks.heap_bytes == before));
  }
  hooks.failing_request = 0;
  long request_count = hooks.request_count;
  check_division_map(map);
  assert_true(failure_count > 5);
  assert_true(vffi_map_is_compiled(map));
  assert_int_equal(hooks.request_count, request_count);
}

static v4i throw_lane_sum(v4i x, v4i y, v4i z) {
  throw_number(x[0] + y[0] + z[1]);
  return x;
}

static struct vffi_map *throwing_map;
static int throw_input[4] = {20};
static const struct vffi_operand throw_operands[] = {
    {throw_input, 0}, {throw_input, 0}, {throw_input, 0}, {throw_input, 0}};

static void run_throwing_map(void) {
  vffi_map_run(throwing_map, 1, 4, throw_operands, nullptr);
}

/* Calls the LOOP_UNROLLED loop directly, so that no intermediate frame saves the loop's callee-saved registers. */
static void run_throwing_loop(void) {
  throwing_map->loops[LOOP_UNROLLED](throw_operands, throwing_map->fn, 1, 1);
}

TEST(an_exception_unwinds_through_a_map) {
  throwing_map = create_map(V4I "v f(v, v, v);", (vffi_fn)throw_lane_sum, (struct vffi_map_options){});
  assert_int_equal(catch_number(run_throwing_map, 2), 42);
  assert_int_equal(catch_number(run_throwing_loop, 2), 42);
}

TEST(an_unmappable_function_is_rejected) {
  static const struct {
    const char *text, *message;
    struct vffi_map_options options;
  } cases[] = {{V4I "int f(v);", "must return a vector", {0}},
               {V4I "v f(v, ...);", "variadic", {0}},
               {V4I "v f(__m128d);", "has 2 lanes; the result has 4", {0}},
               {"typedef int v __attribute__((ext_vector_type(3))); v f(v);", "padding", {0}},
               {V4I "v f(v, v, v, v, v, v, v, v, v, v, v, v, v, v, v, v);", "expected 1 to 15", {0}},
               {V4I "struct s { char c[5000]; }; v f(struct s);", "buffer offset 5064; expected at most 4096", {0}},
               {V4I "v f(v);", "'identities[1]' is NULL", {.is_convergent = true}},
               {V4I "v f(v);", "expected 1 to 15", {.operands = (const uint8_t *)"\0"}},
               {V4I "v f(v);", "operand 1 is not used", {.operands = (const uint8_t *)"\2"}},
               {V4I "v f(v, int);", "different sizes", {.operands = (const uint8_t *)"\1\1"}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_null(create_map(cases[i].text, abort, cases[i].options));
    assert_contains(error.message, cases[i].message);
  }
  assert_null(vffi_map_new(nullptr, nullptr, &error));
  assert_int_equal(error.status, VFFI_INVALID);
}

TEST(invalid_operands_are_rejected_before_any_call) {
  struct vffi_map *map = create_division_map(GENERATED);
  struct vffi_operand x = {(int[4]){1, 1, 1, 1}, 0};
  struct vffi_operand far = {x.data, PTRDIFF_MIN / 2};
  assert_false(vffi_map_run(nullptr, 1, 1, &x, nullptr));
  assert_false(vffi_map_run(map, 1, 1, nullptr, nullptr));
  assert_false(vffi_map_run(map, 1, 1, OPERANDS(x, {0}, x, x), nullptr));
  assert_false(vffi_map_run(map, 1, 1, OPERANDS(x, x, x, {0}), nullptr));
  assert_false(vffi_map_run(map, 1, SIZE_MAX, OPERANDS(x, x, x, x), nullptr));
  assert_false(vffi_map_run(map, 2, 1, OPERANDS(x, far, x, x), nullptr));
  assert_false(vffi_map_run(map, 9, 1, OPERANDS(far, x, x, x), nullptr));
  assert_true(vffi_map_run(map, 0, 4, OPERANDS({0}, {0}, {0}, {0}), nullptr));
  assert_false(call_count);
}

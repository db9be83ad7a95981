/* Sub-group operations. The expected values come from docs/lanes.md and IEEE 754. */
#include <math.h>

#include "engine/tests/fixtures.h"
#include "fuzz/simd_checks/lane_check.h"

static uint32_t reduce_floats(enum vffi_operation operation, size_t lanes, const void *floats) {
  struct vffi_subgroup *group = vffi_subgroup_new(VFFI_FLOAT, lanes, nullptr);
  uint32_t bits = 0;
  assert_true(vffi_reduce(group, &bits, floats, operation));
  vffi_subgroup_free(group);
  return bits;
}

TEST(floating_point_lanes_are_summed_pairwise) {
  /* A left-to-right sum would be 1, and (x[0] + x[2]) + (x[1] + x[3]) would be 2. */
  assert_int_equal(reduce_floats(VFFI_ADD, 4, (float[]){0x1p30F, 1, -0x1p30F, 1}), 0);
  assert_int_equal(reduce_floats(VFFI_ADD, 3, (float[]){0x1p30F, -0x1p30F, 1}), 0x3f800000);
}

TEST(a_nan_result_is_canonical) {
  assert_int_equal(reduce_floats(VFFI_ADD, 2, (float[]){INFINITY, -INFINITY}), 0x7fc00000);
  for (enum vffi_operation operation = VFFI_ADD; operation <= VFFI_MUL; operation++)
    for (size_t lanes = 1; lanes <= 2; lanes++)
      assert_int_equal(reduce_floats(operation, lanes, (uint32_t[]){0xff800001, 0x7fc12345}), 0x7fc00000);
}

TEST(min_and_max_ignore_nan_and_order_signed_zeros) {
  assert_int_equal(reduce_floats(VFFI_MIN, 3, (float[]){NAN, INFINITY, -NAN}), 0x7f800000);
  assert_int_equal(reduce_floats(VFFI_MAX, 3, (float[]){NAN, -INFINITY, -NAN}), 0xff800000);
  assert_int_equal(reduce_floats(VFFI_MIN, 3, (float[]){0.0F, -0.0F, 0.0F}), 0x80000000);
  assert_int_equal(reduce_floats(VFFI_MAX, 3, (float[]){-0.0F, 0.0F, -0.0F}), 0);
}

TEST(an_exclusive_scan_starts_with_the_identity) {
  static const int32_t expected[][3] = {{0, 6, 9},  {INT32_MAX, 6, 3}, {INT32_MIN, 6, 6}, {1, 6, 18},
                                        {-1, 6, 2}, {0, 6, 7},         {0, 6, 5}};
  struct vffi_subgroup *group = vffi_subgroup_new(VFFI_INT, 3, nullptr);
  for (enum vffi_operation operation = VFFI_ADD; operation <= VFFI_XOR; operation++) {
    int32_t value[] = {6, 3, 100};
    assert_true(vffi_scan_exclusive(group, value, value, operation));
    assert_memory_equal(value, expected[operation], sizeof value);
  }
  vffi_subgroup_free(group);
}

TEST(a_ballot_has_lane_0_in_the_lowest_bit) {
  uint8_t value[128] = {[0] = 1, [33] = 0x80, [127] = 2};
  uint32_t mask[4];
  struct vffi_subgroup *group = vffi_subgroup_new(VFFI_UCHAR, 128, nullptr);
  assert_true(vffi_ballot(group, mask, value));
  assert_true(vffi_any(group, value));
  assert_false(vffi_all(group, value));
  assert_int_equal(mask[0], 1);
  assert_int_equal(mask[1], 2);
  assert_int_equal(mask[2], 0);
  assert_int_equal(mask[3], 0x80000000);
  vffi_subgroup_free(group);
}

TEST(the_function_pointers_of_a_subgroup_can_be_called_directly) {
  for (size_t lanes = 3; lanes <= 4; lanes++) {
    struct vffi_subgroup *group = vffi_subgroup_new(VFFI_FLOAT, lanes, nullptr);
    float value[] = {1, 2, 4, 0};
    assert_int_equal(vffi_subgroup_functions(group)->all(group, value), (lanes == 3));
    assert_true(vffi_subgroup_scan(group, VFFI_EXCLUSIVE_SCAN, VFFI_ADD)(group, value, value, VFFI_ADD));
    assert_true(value[0] == 0);
    assert_true(value[2] == 3);
    assert_false(vffi_subgroup_scan(group, VFFI_REDUCTION, VFFI_XOR));
    vffi_subgroup_free(group);
  }
}

TEST(an_invalid_subgroup_is_rejected) {
  static const struct {
    size_t lanes;
    enum vffi_kind kind;
    enum vffi_status status;
  } cases[] = {{0, VFFI_INT, VFFI_INVALID},         {4, VFFI_STRUCT, VFFI_INVALID},
               {4, VFFI_POINTER, VFFI_UNSUPPORTED}, {4, VFFI_BF16, VFFI_UNSUPPORTED},
               {2, VFFI_INT128, VFFI_UNSUPPORTED},  {65, VFFI_INT, VFFI_TOO_LARGE},
               {SIZE_MAX, VFFI_INT, VFFI_TOO_LARGE}};
  struct vffi_error error;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_null(vffi_subgroup_new(cases[i].kind, cases[i].lanes, &error));
    assert_int_equal(error.status, cases[i].status);
  }
  float value[4] = {};
  struct vffi_subgroup *group = vffi_subgroup_new(VFFI_FLOAT, 4, nullptr);
  assert_false(vffi_reduce(nullptr, value, value, VFFI_ADD));
  assert_false(vffi_any(nullptr, value));
  assert_false(vffi_reduce(group, value, value, VFFI_XOR));
  vffi_subgroup_free(group);
}

TEST(float16_sums_and_products_match_the_scalar_reference) {
  const struct lane_type *half = lane_types;
  while (half->kind != VFFI_FLOAT16)
    half++;
  struct vffi_subgroup *group = vffi_subgroup_new(VFFI_FLOAT16, 2, nullptr);
  struct prng prng = {1};
  for (size_t i = 0; i < (size_t)4 << 16; i++) {
    uint16_t pair[] = {(uint16_t)(i / 4), (uint16_t)get_random_index(&prng, 1 << 16)};
    uint16_t results[2];
    struct lane_request request = {half, 2, TASK_REDUCE, i % 2 ? VFFI_MUL : VFFI_ADD, pair, nullptr};
    compute_reference_result(&request, results);
    assert_true(vffi_reduce(group, results + 1, pair, request.operation));
    assert_int_equal(results[0], results[1]);
  }
  vffi_subgroup_free(group);
}

TEST(random_lane_operations_match_the_scalar_reference) {
  struct choice_source choices = {.prng = {1}};
  for (size_t i = 0; i < 20000; i++)
    check_random_lane_operation(&choices);
}

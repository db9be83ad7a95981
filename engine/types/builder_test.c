#include "testing/test.h"
#include "vffi.h"

static struct vffi_types *types;

SET_UP(create_types) {
  types = vffi_types_new();
}

static void assert_layout(const struct vffi_type *type, enum vffi_abi abi, size_t size, size_t align) {
  struct vffi_layout layout;
  assert_true(vffi_layout_of(type, (struct vffi_target){.abi = abi}, &layout, nullptr));
  assert_int_equal(layout.size, size);
  assert_int_equal(layout.align, align);
}

static void assert_builder_error(const void *description, enum vffi_status status, const char *expected_message) {
  assert_null(description);
  assert_int_equal(vffi_types_error(types)->status, status);
  assert_contains(vffi_types_error(types)->message, expected_message);
}

TEST(struct_layout_matches_the_host_compiler) {
  struct sample {
    char c;
    long double x;
    union {
      short s[3];
      int i;
    } u;
    bool b;
  };
  const struct vffi_member inner[] = {{.type = vffi_array(types, vffi_scalar(VFFI_SHORT), 3)},
                                      {.type = vffi_scalar(VFFI_INT)}};
  const struct vffi_member members[] = {{.type = vffi_scalar(VFFI_CHAR)},
                                        {.type = vffi_scalar(VFFI_LONG_DOUBLE)},
                                        {.type = vffi_union(types, inner, 2)},
                                        {.type = vffi_scalar(VFFI_BOOL)}};
  struct vffi_layout layout;
  assert_true(
      vffi_layout_of(vffi_struct(types, members, 4), (struct vffi_target){.abi = vffi_host_abi()}, &layout, nullptr));
  assert_int_equal(layout.size, sizeof(struct sample));
  assert_int_equal(layout.align, alignof(struct sample));
  assert_int_equal(layout.offsets[2], offsetof(struct sample, u));
  assert_int_equal(layout.offsets[3], offsetof(struct sample, b));
}

TEST(bit_field_layout_follows_each_abi_document) {
  const struct vffi_member members[] = {
      {.type = vffi_scalar(VFFI_CHAR), .is_bit_field = true, .bit_width = 3},
      {.type = vffi_scalar(VFFI_SHORT), .is_bit_field = true, .bit_width = 9},
      {.type = vffi_scalar(VFFI_LLONG), .is_bit_field = true, .is_padding = true, .bit_width = 1}};
  const struct vffi_type *type = vffi_struct(types, members, 3);
  assert_layout(type, VFFI_X86_64_SYSV, 2, 2); /* an unnamed bit-field does not affect alignment */
  assert_layout(type, VFFI_AARCH64_AAPCS64, 8, 8);
  assert_layout(type, VFFI_X86_64_VECTORCALL, 16, 8); /* a different type size starts a new storage unit */
  struct vffi_layout layout;
  assert_true(vffi_layout_of(type, (struct vffi_target){}, &layout, nullptr));
  assert_int_equal((8 * layout.offsets[1]) + layout.first_bits[1], 3);
}

TEST(vector_size_is_rounded_up_and_alignment_depends_on_the_abi) {
  assert_layout(vffi_vector(types, vffi_scalar(VFFI_FLOAT), 3), VFFI_X86_64_SYSV, 16, 16);
  assert_layout(vffi_vector(types, vffi_scalar(VFFI_DOUBLE), 5), VFFI_X86_64_SYSV, 64, 64);
  assert_layout(vffi_vector(types, vffi_scalar(VFFI_DOUBLE), 5), VFFI_AARCH64_AAPCS64, 64, 16);
}

TEST(enum_underlying_type_depends_on_its_range) {
  assert_int_equal(vffi_enum(types, 0, UINT32_MAX)->element->kind, VFFI_UINT);
  assert_int_equal(vffi_enum(types, -1, INT32_MAX)->element->kind, VFFI_INT);
  assert_int_equal(vffi_enum(types, -1, UINT32_MAX)->element->kind, VFFI_LONG);
  assert_builder_error(vffi_enum(types, -1, UINT64_MAX), VFFI_INVALID, "no integer type");
}

TEST(builder_errors_name_the_invalid_type_or_value) {
  const struct vffi_type *f32 = vffi_scalar(VFFI_FLOAT);
  const struct vffi_type *array = vffi_array(types, f32, 2);
  assert_builder_error(vffi_vector(types, f32, 0), VFFI_INVALID, "a vector of float has no lanes");
  assert_builder_error(vffi_vector(types, array, 2), VFFI_INVALID, "not an array");
  assert_builder_error(vffi_vector(types, vffi_scalar(VFFI_BOOL), 2), VFFI_UNSUPPORTED, "not _Bool");
  assert_builder_error(vffi_vector(types, f32, SIZE_MAX), VFFI_TOO_LARGE, "x float");
  assert_builder_error(vffi_array(types, f32, SIZE_MAX / 2), VFFI_TOO_LARGE, "exceeds the limit");
  assert_builder_error(vffi_struct(types, &(struct vffi_member){.type = vffi_scalar(VFFI_VOID)}, 1), VFFI_INVALID,
                       "member 1 (void)");
  assert_builder_error(vffi_function(types, array, nullptr, 0), VFFI_INVALID, "cannot return an array");
  assert_builder_error(vffi_variadic(types, f32, &f32, 1, 2), VFFI_INVALID,
                       "named_count is 2; expected 1 to the argument count, 1");
  assert_builder_error(vffi_aligned(types, f32, 8192), VFFI_TOO_LARGE, "exceeds the limit of 4096");
  assert_builder_error(vffi_bit_int(types, SIZE_MAX, true), VFFI_TOO_LARGE, "65535 bits");
  assert_builder_error(vffi_complex(types, vffi_scalar(VFFI_BF16)), VFFI_INVALID, "not __bf16");
  assert_builder_error(vffi_scalable(types, f32, 5), VFFI_INVALID,
                       "'vectors' is 5; expected 1 to 4 for SVE vectors of float");
  assert_builder_error(vffi_record(types, VFFI_ARRAY, nullptr, 0, (struct vffi_packing){}), VFFI_INVALID,
                       "expected VFFI_STRUCT or VFFI_UNION");
  assert_null(vffi_scalar(VFFI_STRUCT));
}

TEST(nested_builder_calls_preserve_the_first_error) {
  const struct vffi_type *param = vffi_array(types, vffi_vector(types, vffi_scalar(VFFI_INT), 0), 2);
  const struct vffi_signature *signature = vffi_function(types, vffi_scalar(VFFI_VOID), &param, 1);
  assert_builder_error(signature, VFFI_INVALID, "has no lanes");
  struct vffi_error error;
  assert_null(vffi_plan_new(signature, (struct vffi_target){}, &error));
  assert_int_equal(error.status, VFFI_INVALID);
  assert_null(vffi_vector(nullptr, vffi_scalar(VFFI_INT), 4));
  assert_int_equal(vffi_types_error(nullptr)->status, VFFI_NO_MEMORY);
}

TEST(sized_struct_has_the_requested_size_and_alignment) {
  static const struct {
    size_t size, align, count, second_offset;
    enum vffi_kind kind;
  } cases[] = {{8, 4, 2, 4, VFFI_STRUCT}, {16, 16, 2, 4, VFFI_STRUCT}, {6, 2, 2, 2, VFFI_STRUCT},
               {4, 4, 2, 0, VFFI_UNION},  {20, 4, 3, 4, VFFI_STRUCT},  {3, 1, 2, 1, VFFI_STRUCT}};
  const struct vffi_member members[] = {{.type = vffi_scalar(VFFI_CHAR)}, {.type = vffi_scalar(VFFI_FLOAT)}};
  struct vffi_target target = {.abi = VFFI_X86_64_SYSV};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const struct vffi_type *type = vffi_sized_struct(types, target.abi, members, 2, cases[i].size, cases[i].align);
    struct vffi_layout layout;
    require(vffi_layout_of(type, target, &layout, nullptr), "vffi_layout_of failed for cases[%zu]", i);
    assert_int_equal(type->kind, cases[i].kind);
    assert_int_equal(type->count, cases[i].count);
    assert_int_equal(layout.size, cases[i].size);
    assert_int_equal(layout.align, cases[i].align);
    assert_int_equal(layout.offsets[1], cases[i].second_offset);
  }
  assert_null(vffi_sized_struct(types, target.abi, members, 2, 6, 4));
  assert_null(vffi_sized_struct(types, target.abi, members, 2, SIZE_MAX, 1));
  assert_null(vffi_sized_struct(types, target.abi, members, 2, 1 << 13, 1 << 13));
}

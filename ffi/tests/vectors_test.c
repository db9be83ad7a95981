#include "ffi/tests/round_trip.h"

#define VECTOR(lane, count) create_repeated_type(FFI_TYPE_VECTOR, T(lane), count)

typedef float v2f __attribute__((vector_size(8)));
typedef float v4f __attribute__((vector_size(16)));
typedef double v2d __attribute__((vector_size(16)));
typedef short v4s __attribute__((vector_size(8)));
typedef int v4i __attribute__((vector_size(16)));
typedef unsigned char v16b __attribute__((vector_size(16)));

DEFINE_ROUND_TRIP(check_v2f, v2f)
DEFINE_ROUND_TRIP(check_v4f, v4f)
DEFINE_ROUND_TRIP(check_v2d, v2d)
DEFINE_ROUND_TRIP(check_v4s, v4s)
DEFINE_ROUND_TRIP(check_v4i, v4i)
DEFINE_ROUND_TRIP(check_v16b, v16b)

TEST(vectors_of_8_and_16_bytes_round_trip) {
  check_v2f(FFI_DEFAULT_ABI, VECTOR(float, 2), 8);
  check_v4f(FFI_DEFAULT_ABI, VECTOR(float, 4), 16);
  check_v4f(FFI_DEFAULT_ABI, VECTOR(float, 3), 12);
  check_v2d(FFI_DEFAULT_ABI, VECTOR(double, 2), 16);
  check_v4s(FFI_DEFAULT_ABI, VECTOR(sint16, 4), 8);
  check_v4i(FFI_DEFAULT_ABI, VECTOR(sint32, 4), 16);
  check_v16b(FFI_DEFAULT_ABI, VECTOR(uint8, 16), 16);
}

#ifdef __x86_64__
TEST(wide_vectors_require_an_avx_abi) {
  ffi_type *wide = VECTOR(double, 4);
  assert_int_equal(get_prepare_status(FFI_DEFAULT_ABI, TYPES(wide)), FFI_BAD_TYPEDEF);
  assert_int_equal(get_prepare_status(FFI_DEFAULT_ABI, TYPES(T(void), STRUCT(wide))), FFI_BAD_TYPEDEF);
  assert_int_equal(get_prepare_status(FFI_GNUW64, TYPES(T(void), STRUCT(VECTOR(float, 4)))), FFI_BAD_TYPEDEF);
  if (__builtin_cpu_supports("avx")) {
    check_v4d(FFI_UNIX64_AVX, wide, 32);
    size_t offsets[2];
    assert_int_equal(ffi_get_struct_offsets(FFI_UNIX64_AVX, STRUCT(T(sint), wide), offsets), FFI_OK);
    assert_true(offsets[1] == 32);
  }
  if (__builtin_cpu_supports("avx512f"))
    check_v16f(FFI_UNIX64_AVX512, VECTOR(float, 16), 64);
  else
    assert_int_equal(get_prepare_status(FFI_UNIX64_AVX512, TYPES(T(void))), FFI_BAD_ABI);
}
#else
TEST(wide_vectors_are_passed_by_reference) {
  ffi_type *wide = VECTOR(double, 4);
  check_v4d(FFI_DEFAULT_ABI, wide, 32);
  assert_true(wide->alignment == 16);
}
#endif

static v4f sum_spilled_arguments(int a, v4f b, v4f c, double d, v4f e, v4f f, v4f g, float h, v4f i, v4f j, v4f k,
                                 long l, v4f m, v4f n) {
  return b + (2 * c) + (3 * e) + (4 * f) + (5 * g) + (6 * i) + (7 * j) + (8 * k) + (9 * m) + (10 * n) +
         (v4f){(float)a, (float)d, h, (float)l};
}

TEST(vector_arguments_spill_to_the_stack_when_registers_are_exhausted) {
  ffi_type *t = VECTOR(float, 4);
  ffi_cif *cif = CIF(t, T(sint), t, t, T(double), t, t, t, T(float), t, t, t, T(slong), t, t);
  v4f v[10];
  for (size_t i = 0; i < 10; i++)
    v[i] = (v4f){1, 2, 3, 4} * (float)(1 << i);
  typeof(&sum_spilled_arguments) functions[] = {sum_spilled_arguments, FORWARD(cif, sum_spilled_arguments)};
  v4f sums[2];
  for (size_t i = 0; i < 2; i++)
    sums[i] = functions[i](1, v[0], v[1], 2, v[2], v[3], v[4], 3, v[5], v[6], v[7], 4, v[8], v[9]);
  assert_memory_equal(&sums[0], &sums[1], sizeof sums[0]);
}

struct matrix {
  v4f columns[4];
};

struct mixed_lanes {
  v2f f;
  v4s s;
};

struct wrapped {
  v4f v;
};

static struct wrapped combine_columns(struct matrix m, struct mixed_lanes x) {
  return (struct wrapped){m.columns[0] + (m.columns[3] * (x.f[1] + (float)x.s[3]))};
}

TEST(vector_aggregates_match_the_compiled_callee) {
  ffi_type *column = VECTOR(float, 4);
  ffi_cif *cif = CIF(STRUCT(column), STRUCT(create_repeated_type(FFI_TYPE_STRUCT, column, 4)),
                     STRUCT(VECTOR(float, 2), VECTOR(sint16, 4)));
  struct matrix m = {{{1, 2, 3, 4}, {0}, {0}, {10, 20, 30, 40}}};
  struct wrapped expected = {{51, 102, 153, 204}};
  struct wrapped actual = FORWARD(cif, combine_columns)(m, (struct mixed_lanes){{0, 2}, {0, 0, 0, 3}});
  assert_memory_equal(&actual.v, &expected.v, sizeof actual.v);
}

TEST(vector_size_and_alignment_are_computed_from_the_lanes) {
  const size_t cases[][3] = {{3, 4, 4}, {5, 8, 8}, {12, 16, 16}};
  for (size_t i = 0; i < 3; i++) {
    ffi_type *vector = VECTOR(uint8, cases[i][0]);
    assert_int_equal(ffi_get_struct_offsets(FFI_DEFAULT_ABI, STRUCT(vector), nullptr), FFI_OK);
    assert_true(vector->size == cases[i][1]);
    assert_true(vector->alignment == cases[i][2]);
  }
}

TEST(a_malformed_vector_is_rejected_at_any_depth) {
  ffi_type *malformed_types[] = {&(ffi_type){0, 0, FFI_TYPE_VECTOR, TYPES(T(float), T(sint32))},
                                 &(ffi_type){8, 8, FFI_TYPE_VECTOR, TYPES(T(float), T(sint32))},
                                 &(ffi_type){0, 0, FFI_TYPE_VECTOR, nullptr},
                                 create_repeated_type(FFI_TYPE_VECTOR, STRUCT(T(float)), 2),
                                 create_repeated_type(FFI_TYPE_VECTOR, VECTOR(float, 2), 2),
                                 VECTOR(longdouble, 1),
                                 VECTOR(pointer, 2),
                                 VECTOR(float, 0),
                                 VECTOR(double, 64)};
  for (size_t i = 0; i < sizeof malformed_types / sizeof(void *); i++) {
    ffi_type *containers[] = {malformed_types[i], STRUCT(T(sint), STRUCT(malformed_types[i])),
                              SIZED_STRUCT(char[999], malformed_types[i])};
    for (size_t k = 0; k < 3; k++) {
      assert_int_equal(get_prepare_status(FFI_DEFAULT_ABI, TYPES(containers[k])), FFI_BAD_TYPEDEF);
      assert_int_equal(get_prepare_status(FFI_DEFAULT_ABI, TYPES(T(void), containers[k])), FFI_BAD_TYPEDEF);
    }
  }
}

/* GCC and Clang disagree on a one-lane vector: see corpus/cases/one-lane-float.h and one-lane-float-then-long.h. */
TEST(a_contested_signature_is_refused) {
  assert_int_equal(get_prepare_status(FFI_DEFAULT_ABI, TYPES(T(void), VECTOR(float, 1), T(slong))), FFI_BAD_TYPEDEF);
}

static v4f scale_vector(signed char factor, v4f v, double addend, const float *last) {
  return (v * (float)factor) + (float)addend + *last;
}

static void handle_raw_call(ffi_cif *, void *result, ffi_raw *raw, void *last_slot) {
  double addend = 0;
  memcpy(&addend, &raw[2], sizeof addend);
  assert_true(raw[0].sint == -2);
  *(v4f *)result = scale_vector(-2, *(v4f *)raw[1].ptr, addend, raw[(size_t)last_slot].ptr);
}

/* A double occupies two slots in the Java raw API. */
TEST(both_raw_apis_pass_a_vector_by_address) {
  ffi_cif *cif = CIF(VECTOR(float, 4), T(schar), VECTOR(float, 4), T(double), T(pointer));
  signed char factor = -2;
  v4f v = {1, 2, 3, 4};
  double addend = 10;
  const float *last = &(float){100};
  void **args = VALUES(&factor, &v, &addend, (void *)&last);
  assert_true(ffi_raw_size(cif) == 32);
  assert_true(ffi_java_raw_size(cif) == 40);
  for (size_t java = 0; java < 2; java++) {
    ffi_raw raw[5];
    void *unpacked[4];
    v4f actual[3] = {scale_vector(factor, v, addend, last)};
    (java ? ffi_java_ptrarray_to_raw : ffi_ptrarray_to_raw)(cif, args, raw);
    (java ? ffi_java_raw_to_ptrarray : ffi_raw_to_ptrarray)(cif, raw, unpacked);
    (java ? ffi_java_raw_call : ffi_raw_call)(cif, FFI_FN(scale_vector), &actual[1], raw);
    void *code = nullptr;
    ffi_raw_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    assert_int_equal((java ? ffi_prep_java_raw_closure_loc : ffi_prep_raw_closure_loc)(closure, cif, handle_raw_call,
                                                                                       (void *)(3 + java), code),
                     FFI_OK);
    actual[2] = ((typeof(&scale_vector))code)(factor, v, addend, last);
    assert_true(unpacked[1] == &v);
    assert_true(unpacked[3] == &raw[3 + java]);
    assert_memory_equal(&actual[0], &actual[1], sizeof actual[0]);
    assert_memory_equal(&actual[0], &actual[2], sizeof actual[0]);
    ffi_closure_free(closure);
  }
}

#include "ffi/tests/fixture.h"

TEST(struct_offsets_match_offsetof) {
  struct sample {
    char c;
    struct {
      short s;
      long double x;
    } inner;
    int i;
  };
  ffi_type *type = STRUCT(T(schar), STRUCT(T(sshort), T(longdouble)), T(sint));
  size_t offsets[3];
  assert_int_equal(ffi_get_struct_offsets(FFI_DEFAULT_ABI, type, offsets), FFI_OK);
  assert_true(!offsets[0]);
  assert_true(offsets[1] == offsetof(struct sample, inner));
  assert_true(offsets[2] == offsetof(struct sample, i));
  assert_true(type->size == sizeof(struct sample));
  assert_true(type->alignment == alignof(struct sample));
  assert_int_equal(ffi_get_struct_offsets(FFI_LAST_ABI, type, offsets), FFI_BAD_ABI);
  assert_int_equal(ffi_get_struct_offsets(FFI_DEFAULT_ABI, T(sint), offsets), FFI_BAD_TYPEDEF);
}

TEST(malformed_types_are_rejected) {
  ffi_type *cycle = STRUCT(T(sint), T(sint));
  cycle->elements[1] = cycle;
  ffi_type *huge = T(sint); /* expands to 2^40 members, with no identical consecutive members */
  for (size_t i = 0; i < 40; i++) {
    huge = create_repeated_type(FFI_TYPE_STRUCT, huge, 3);
    huge->elements[1] = T(schar);
    huge->size = huge->alignment = 4;
  }
  ffi_type *malformed_types[] = {cycle,
                                 huge,
                                 create_repeated_type(FFI_TYPE_STRUCT, nullptr, 0),
                                 &(ffi_type){0, 0, FFI_TYPE_STRUCT, nullptr},
                                 &(ffi_type){8, 8, FFI_TYPE_STRUCT, nullptr},
                                 &(ffi_type){SIZE_MAX, 1, FFI_TYPE_STRUCT, TYPES(T(schar))},
                                 &(ffi_type){6, 3, FFI_TYPE_STRUCT, TYPES(T(schar))},
                                 &(ffi_type){0, 0, FFI_TYPE_VOID, nullptr},
                                 &(ffi_type){2, 2, FFI_TYPE_DOUBLE, nullptr},
                                 &(ffi_type){8, 8, FFI_TYPE_LAST + 1, nullptr},
                                 &(ffi_type){8, 4, FFI_TYPE_COMPLEX, nullptr},
                                 &(ffi_type){16, 8, FFI_TYPE_COMPLEX, TYPES(T(pointer))}};
  for (size_t i = 0; i < sizeof malformed_types / sizeof(void *); i++)
    assert_int_equal(get_prepare_status(FFI_DEFAULT_ABI, TYPES(T(void), malformed_types[i])), FFI_BAD_TYPEDEF);
  ffi_cif cif;
  assert_int_equal(ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 0, nullptr, nullptr), FFI_BAD_TYPEDEF);
  assert_int_equal(ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 2, T(void), TYPES(T(sint))), FFI_BAD_TYPEDEF);
  assert_true(!ffi_call_plan_alloc(&cif));
  for (int abi = -1; abi < 32; abi++)
    assert_int_equal(get_prepare_status((ffi_abi)abi, TYPES(T(void))),
                     (abi > FFI_FIRST_ABI && abi < FFI_LAST_ABI ? FFI_OK : FFI_BAD_ABI));
}

TEST(variadic_arguments_must_be_promoted) {
  ffi_cif cif;
  ffi_type copy_of_float = ffi_type_float;
  ffi_type **lists[] = {TYPES(T(sint), &copy_of_float), TYPES(T(sint), T(ushort))};
  for (size_t i = 0; i < 2; i++) {
    assert_int_equal(ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, 2, 2, T(void), lists[i]), FFI_OK);
    assert_int_equal(ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, 1, 2, T(void), lists[i]), FFI_BAD_ARGTYPE);
    assert_int_equal(ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, 3, 2, T(void), lists[i]), FFI_BAD_ARGTYPE);
  }
}

struct bytes {
  char data[200000];
};

static int get_last_byte(struct bytes b) {
  return b.data[sizeof b - 1];
}

TEST(a_struct_may_have_more_members_than_the_engine_allows) {
  static struct bytes b = {.data[sizeof b - 1] = 9};
  ffi_arg actual = 0;
  ffi_call(CIF(T(sint), create_repeated_type(FFI_TYPE_STRUCT, T(schar), sizeof b)), FFI_FN(get_last_byte), &actual,
           VALUES(&b));
  assert_true(actual == 9);
}

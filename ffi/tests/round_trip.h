/* Checks one vector type through ffi_call, a call plan, an allocated closure and a user-allocated closure. */
#pragma once

#include "ffi/tests/fixture.h"

/* Calls a function of the vector `type` under `abi`, and compares the first `bytes` bytes of each result. */
typedef void round_trip_check(ffi_abi abi, ffi_type *type, size_t bytes);

/* Defined in wide_vector.c. check_v16f exists only on x86-64. */
round_trip_check check_v4d, check_v16f;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_ROUND_TRIP(name, c_type)                                                                                \
  round_trip_check name; /* NOLINT(readability-redundant-declaration) */                                               \
  static c_type subtract_##c_type(c_type a, c_type b) {                                                                \
    return a - b;                                                                                                      \
  }                                                                                                                    \
  void name(ffi_abi abi, ffi_type *type, size_t bytes) {                                                               \
    c_type a = {};                                                                                                     \
    c_type b = {};                                                                                                     \
    for (size_t i = 0; i < sizeof a / sizeof a[0]; i++) {                                                              \
      a[i] = (typeof(a[0]))(7 * i + 5);                                                                                \
      b[i] = (typeof(a[0]))i;                                                                                          \
    }                                                                                                                  \
    ffi_cif *cif = create_cif(abi, TYPES(type, type, type));                                                           \
    ffi_call_plan *plan = ffi_call_plan_alloc(cif);                                                                    \
    c_type results[4] = {a - b, FORWARD(cif, subtract_##c_type)(a, b)};                                                \
    ffi_call(cif, FFI_FN(subtract_##c_type), &results[2], VALUES(&a, &b));                                             \
    ffi_call_plan_invoke(plan, FFI_FN(subtract_##c_type), &results[3], VALUES(&a, &b));                                \
    ffi_call_plan_free(plan);                                                                                          \
    ffi_closure *user_allocated = map_executable_page();                                                               \
    assert_int_equal(ffi_prep_closure(user_allocated, cif, forward_call, (void *)subtract_##c_type), FFI_OK);          \
    a = ((typeof(&subtract_##c_type))user_allocated)(a, b);                                                            \
    assert_int_equal(type->size, sizeof a);                                                                            \
    assert_memory_equal(&a, results, bytes);                                                                           \
    for (size_t i = 1; i < 4; i++)                                                                                     \
      assert_memory_equal(results + i, results, bytes);                                                                \
  }

/* NOLINTEND(bugprone-macro-parentheses) */

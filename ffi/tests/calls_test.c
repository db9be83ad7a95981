#include <complex.h>
#include <errno.h>
#include <stdio.h>

#include "ffi/tests/fixture.h"

/* The ABI leaves the upper bits of a narrow result unspecified, so this callee makes them nonzero. */
static uint64_t return_all_register_bits(void) {
  return 0x1234567890abcdef;
}

TEST(narrow_results_are_extended_to_ffi_arg) {
  const struct {
    ffi_type *type;
    ffi_arg expected;
  } cases[] = {{T(uint8), 0xef},
               {T(sint8), (int8_t)0xef},
               {T(uint16), 0xcdef},
               {T(sint16), (int16_t)0xcdef},
               {T(uint32), 0x90abcdef},
               {T(sint32), (int32_t)0x90abcdef},
               {&(ffi_type){4, 4, FFI_TYPE_INT, nullptr}, (int32_t)0x90abcdef}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    ffi_cif *cif = CIF(cases[i].type);
    ffi_call_plan *plan = ffi_call_plan_alloc(cif);
    ffi_arg results[2] = {UINT64_MAX / 3, UINT64_MAX / 3};
    ffi_call(cif, FFI_FN(return_all_register_bits), &results[0], nullptr);
    ffi_call_plan_invoke(plan, FFI_FN(return_all_register_bits), &results[1], nullptr);
    assert_true(results[0] == cases[i].expected);
    assert_true(results[1] == cases[i].expected);
    assert_true(ffi_call_plan_size(plan) > ffi_call_plan_size(nullptr));
    ffi_call_plan_free(plan);
  }
}

static long sum_longs(long a, long b, long c) {
  return a + b + c;
}

/* ctypes passes a Python int as a C int, regardless of the parameter type. */
TEST(narrow_arguments_are_extended_to_64_bits) {
  long sum = 0;
  ffi_call(CIF(T(slong), T(sint), T(sshort), T(schar)), FFI_FN(sum_longs), &sum,
           VALUES(&(int){-1}, &(short){-2}, &(signed char){-3}));
  assert_true(sum == -6);
}

struct large {
  long words[2000];
};

static int call_count;

static struct large create_large_struct(long word) {
  call_count++;
  return (struct large){.words = {[0] = word, [1999] = word}};
}

static long double halve_long_double(long double x) {
  call_count++;
  return x / 2;
}

/* If discarded results were not popped, the ninth call would overflow the x87 stack. */
TEST(any_result_may_be_discarded) {
  long word = 7;
  long double x = 3;
  ffi_cif *large = CIF(create_repeated_type(FFI_TYPE_STRUCT, T(slong), 2000), T(slong));
  ffi_cif *floating = CIF(T(longdouble), T(longdouble));
  ffi_call_plan *plan = ffi_call_plan_alloc(large);
  for (size_t i = 0; i < 9; i++) {
    ffi_call(large, FFI_FN(create_large_struct), nullptr, VALUES(&word));
    ffi_call_plan_invoke(plan, FFI_FN(create_large_struct), nullptr, VALUES(&word));
    ffi_call(floating, FFI_FN(halve_long_double), nullptr, VALUES(&x));
    ffi_call(CIF(T(sint8)), FFI_FN(return_all_register_bits), nullptr, nullptr);
  }
  assert_true(call_count == 27);
  assert_true(FORWARD(floating, halve_long_double)(x) == 1.5);
  ffi_call_plan_free(plan);
}

TEST(a_variadic_callee_receives_doubles_for_any_number_of_named_arguments) {
  char text[16];
  char *out = text;
  const char *format = "%.1f %d";
  double x = 2.5;
  int n = -3;
  ffi_type **types = TYPES(T(pointer), T(pointer), T(double), T(sint));
  /* ctypes uses ffi_prep_cif for a function whose arguments were not declared. */
  ffi_cif cifs[3];
  assert_int_equal(ffi_prep_cif(&cifs[0], FFI_DEFAULT_ABI, 4, T(sint), types), FFI_OK);
  assert_int_equal(ffi_prep_cif_var(&cifs[1], FFI_DEFAULT_ABI, 2, 4, T(sint), types), FFI_OK);
  assert_int_equal(ffi_prep_cif_var(&cifs[2], FFI_DEFAULT_ABI, 0, 4, T(sint), types), FFI_OK);
  for (size_t i = 0; i < 3; i++) {
    static alignas(256) int aligned; /* if rax held `&aligned`, the vector register count in al would be 0 */
    aligned = n;
    ffi_arg length = 0;
    ffi_call(&cifs[i], FFI_FN(sprintf), &length, VALUES((void *)&out, (void *)&format, &x, &aligned));
    assert_true(length == 6);
    assert_true(strcmp(text, "2.5 -3") == 0);
  }
}

static __int128 shift_int128(int by, __int128 x) {
  return x * ((__int128)1 << by);
}

static long double complex multiply_complex(float complex a, double complex b) {
  return a * b;
}

static _Complex int double_complex_int(_Complex int z) {
  return z + z;
}

TEST(complex_numbers_and_int128_round_trip) {
  assert_true(FORWARD(CIF(T(sint128), T(sint), T(sint128)), shift_int128)(70, -3) == shift_int128(70, -3));
  assert_true(FORWARD(CIF(T(complex_longdouble), T(complex_float), T(complex_double)),
                      multiply_complex)(1 + (2 * I), 3 + (4 * I)) == -5 + (10 * I));
  ffi_type complex_int = {8, 4, FFI_TYPE_COMPLEX, TYPES(T(sint))};
  _Complex int z = 3;
  __imag__ z = -4;
  assert_true(FORWARD(CIF(&complex_int, &complex_int), double_complex_int)(z) == 2 * z);
}

union double_or_long {
  double d;
  long l;
};

struct __attribute__((packed)) packed {
  char c;
  int i;
};

struct bits {
  int a : 3, b : 5;
  float f;
};

struct floats {
  float f[3];
};

struct with_array {
  int n;
  char name[100];
};

static double sum_members(union double_or_long e, struct packed p, struct bits b, struct floats f,
                          struct with_array w) {
  return (double)(e.l + p.i + b.b + w.name[99]) + b.f + f.f[2];
}

/* In `elements`, ctypes lists every union member, a bit-field as its declared type, and a large array as a pointer. */
TEST(a_struct_may_have_a_preset_size_and_alignment) {
  ffi_type *empty = &(ffi_type){0, 1, FFI_TYPE_STRUCT, (ffi_type *[]){nullptr}};
  ffi_cif *cif =
      CIF(T(double), SIZED_STRUCT(union double_or_long, T(double), T(slong)),
          SIZED_STRUCT(struct packed, T(schar), T(sint)), SIZED_STRUCT(struct bits, T(sint), T(sint), T(float)),
          SIZED_STRUCT(struct floats, T(float)), SIZED_STRUCT(struct with_array, T(sint), empty, T(pointer)));
  union double_or_long e = {.l = 1};
  struct packed p = {0, 20};
  struct bits b = {0, 3, 400};
  struct floats f = {{0, 0, 5000}};
  struct with_array w = {.name[99] = 60};
  double sum = 0;
  ffi_call(cif, FFI_FN(sum_members), &sum, VALUES(&e, &p, &b, &f, &w));
  assert_true(sum == 5484);
  assert_true(FORWARD(cif, sum_members)(e, p, b, f, w) == sum);
}

static int get_errno(void) {
  return errno;
}

TEST(a_void_argument_is_ignored_and_errno_is_preserved) {
  ffi_arg callee_errno = 0;
  errno = EDOM;
  ffi_call(CIF(T(sint), T(void)), FFI_FN(get_errno), &callee_errno, VALUES(nullptr));
  assert_true(callee_errno == EDOM);
}

#ifdef __x86_64__
__attribute__((ms_abi)) static double sum_win64_arguments(int a, double b, struct floats c, long double d, short e) {
  return (double)(a + b + c.f[2] + d + e);
}

/* GCC returns a long double through a hidden pointer on Win64. */
__attribute__((ms_abi)) static long double *negate_long_double_by_reference(long double *result, const long double *x) {
  *result = -*x;
  return result;
}

TEST(win64_and_gnuw64_differ_in_long_double_results) {
  ffi_type **types =
      TYPES(T(double), T(sint), T(double), STRUCT(T(float), T(float), T(float)), T(longdouble), T(sshort));
  for (ffi_abi abi = FFI_WIN64; abi <= FFI_GNUW64; abi++)
    assert_true(FORWARD(create_cif(abi, types), sum_win64_arguments)(1, 20, (struct floats){{0, 0, 300}}, 4000, -5) ==
                4316);
  long double x = 2;
  long double negated = 0;
  ffi_call(create_cif(FFI_GNUW64, TYPES(T(longdouble), T(longdouble))), FFI_FN(negate_long_double_by_reference),
           &negated, VALUES(&x));
  assert_true(negated == -2);
  assert_int_equal(get_prepare_status(FFI_WIN64, TYPES(T(longdouble))), FFI_BAD_TYPEDEF);
}
#else
static uint64_t sum_first_two_gprs(uint64_t first, uint64_t second) {
  return second + first;
}

TEST(win64_passes_a_variadic_double_in_a_gpr) {
  ffi_cif cif;
  long zero = 0;
  double x = 2.5;
  uint64_t bits = 0;
  assert_int_equal(ffi_prep_cif_var(&cif, FFI_WIN64, 1, 2, T(uint64), TYPES(T(slong), T(double))), FFI_OK);
  ffi_call(&cif, FFI_FN(sum_first_two_gprs), &bits, VALUES(&zero, &x));
  assert_memory_equal(&bits, &x, sizeof bits);
  assert_true(FORWARD(create_cif(FFI_WIN64, TYPES(T(longdouble), T(longdouble))), halve_long_double)(3) == 1.5);
}
#endif

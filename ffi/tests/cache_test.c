#include <malloc.h>
#include <pthread.h>
#include <setjmp.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ffi/tests/fixture.h"

static long negate_long(long x) {
  return -x;
}

static double multiply_double_by_two(double x) {
  return 2 * x;
}

TEST(a_type_modified_in_place_gets_a_new_plan) {
  ffi_type *record = STRUCT(T(slong));
  ffi_cif *first = CIF(record, record);
  ffi_cif copy = *first;
  memset(first, 0, sizeof *first);
  assert_true(FORWARD(&copy, negate_long)(3) == -3);
  record->elements[0] = T(double);
  double x = 4;
  ffi_call(CIF(record, record), FFI_FN(multiply_double_by_two), &x, VALUES(&x));
  assert_true(x == 8);
}

static void assert_call_negates_value(ffi_cif *cif, long (*fn)(long), long value) {
  void *args[24];
  for (size_t i = 0; i < 24; i++)
    args[i] = &value;
  long result = 0;
  ffi_call(cif, FFI_FN(fn), &result, args);
  assert_true(result == -value);
}

static jmp_buf jump_buffer;

static long exit_callee_by_longjmp(long x) {
  longjmp(jump_buffer, x != 0);
}

static void call_longjmp_callee(ffi_cif *cif) {
  if (!setjmp(jump_buffer))
    assert_call_negates_value(cif, exit_callee_by_longjmp, 1);
}

static size_t measure_heap_after_calls(unsigned first, unsigned end) {
  for (unsigned index = first; index < end; index++) {
    struct indexed_signature signature;
    prepare_indexed_signature(&signature, index);
    call_longjmp_callee(&signature.cif);
    ffi_call_plan_free(ffi_call_plan_alloc(&signature.cif));
  }
  return mallinfo2().uordblks;
}

TEST(cache_memory_is_bounded_and_evicted_cifs_stay_callable) {
  struct indexed_signature early;
  struct indexed_signature late;
  prepare_indexed_signature(&early, 0);
  size_t before = measure_heap_after_calls(1, 5000);
  prepare_indexed_signature(&late, 5000);
  assert_true(measure_heap_after_calls(5001, 8000) < before + 20000);
  assert_call_negates_value(&early.cif, negate_long, 1);
  assert_call_negates_value(&late.cif, negate_long, 2);
  /* A frequently used signature is added to vf_permanent_entries, and its index is stored in `cif.flags`. */
  assert_true(!late.cif.flags);
  for (long i = 0; i < 200; i++)
    assert_call_negates_value(&late.cif, negate_long, i);
  prepare_indexed_signature(&late, 5000);
  assert_true(!late.cif.flags == (test_environment == ENVIRONMENT_FULL_CACHE));
}

static void *prepare_and_call_signatures(void *shared) {
  for (unsigned index = 0; index < 1000; index++) {
    struct indexed_signature signature;
    prepare_indexed_signature(&signature, index / 2);
    assert_call_negates_value(&signature.cif, negate_long, index);
    assert_call_negates_value(shared, negate_long, index);
  }
  return nullptr;
}

TEST(threads_and_forked_processes_can_prepare_and_call_cifs_concurrently) {
  ffi_cif *shared = CIF(T(slong), T(slong));
  pthread_t threads[3];
  for (size_t i = 0; i < 3; i++)
    assert_true(pthread_create(&threads[i], nullptr, prepare_and_call_signatures, shared) == 0);
  for (unsigned i = 0; i < 5; i++) {
    pid_t child = fork();
    struct indexed_signature signature;
    prepare_indexed_signature(&signature, 2000 + (2 * i) + !child);
    assert_call_negates_value(&signature.cif, negate_long, i);
    if (!child)
      _exit(0);
    int status = 1;
    assert_true(waitpid(child, &status, 0) == child);
    assert_true(status == 0);
  }
  for (size_t i = 0; i < 3; i++)
    assert_true(pthread_join(threads[i], nullptr) == 0);
}

TEST(ffi_prep_cif_returns_an_error_when_malloc_fails) {
  ffi_type *record = create_repeated_type(FFI_TYPE_STRUCT, T(sint), 300);
  for (size_t i = 0; i < 300; i += 2)
    record->elements[i] = T(float);
  ffi_type **types = TYPES(T(slong), record);
  ffi_cif cif;
  long allowed = 0;
  for (ffi_status status = FFI_BAD_TYPEDEF; status != FFI_OK; allowed++) {
    assert_int_equal(status, FFI_BAD_TYPEDEF);
    remaining_allocations = allowed;
    status = ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 2, T(slong), types);
  }
  remaining_allocations = -1;
  static long values[150] = {6};
  long result = 0;
  ffi_call(&cif, FFI_FN(negate_long), &result, VALUES(values, values));
  assert_true(allowed > 3);
  assert_true(result == -6);
}

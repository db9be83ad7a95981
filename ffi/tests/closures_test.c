#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "ffi/tests/fixture.h"

static void add_user_data(ffi_cif *cif, void *result, void **args, void *user) {
  *(long *)result = (cif->nargs ? *(long *)args[0] : 0) + (long)user;
}

TEST(a_closure_can_be_modified_and_prepared_again) {
  void *code = nullptr;
  ffi_closure *closure = ffi_closure_alloc(sizeof *closure + 100, &code);
  memset(closure + 1, 0xff, 100);
  assert_int_equal(ffi_prep_closure_loc(closure, CIF(T(slong), T(slong)), add_user_data, (void *)1, code), FFI_OK);
  assert_true(((long (*)(long))code)(10) == 11);
  closure->user_data = (void *)2;
  assert_true(((long (*)(long))code)(10) == 12);
  ffi_cif *cif = CIF(T(slong));
  assert_int_equal(ffi_prep_closure(closure, cif, add_user_data, (void *)3), FFI_OK);
  assert_true(((long (*)(void))code)() == 3);
  cif->abi = FFI_LAST_ABI;
  assert_int_equal(ffi_prep_closure_loc(closure, cif, add_user_data, nullptr, code), FFI_BAD_ABI);
  ffi_closure_free(closure);
  ffi_closure_free(ffi_closure_alloc(0, &code));
  ffi_closure_free(nullptr);
}

static void free_own_closure(ffi_cif *, void *result, void **, void *self) {
  *(long *)result = 42;
  ffi_closure_free(self);
  for (size_t size = 8; size < 1024; size += 8) /* overwrite the freed blocks */
    explicit_bzero(retain_allocation(malloc(size)), size);
}

/* Creates closures for 1000 signatures from index `first`: enough to evict cached plans and start a new code_chunk. */
static void create_and_free_closures(unsigned first) {
  for (unsigned index = first; index < first + 1000; index++) {
    struct indexed_signature signature;
    prepare_indexed_signature(&signature, index);
    void *code = nullptr;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    assert_int_equal(ffi_prep_closure_loc(closure, &signature.cif, add_user_data, nullptr, code), FFI_OK);
    ffi_closure_free(closure);
  }
}

TEST(a_handler_may_free_its_own_closure) {
  create_and_free_closures(0);
  void *code = nullptr;
  ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
  assert_int_equal(ffi_prep_closure_loc(closure, CIF(T(slong), T(ushort)), free_own_closure, closure, code), FFI_OK);
  create_and_free_closures(1000);
  assert_true(((long (*)(unsigned short))code)(1) == 42);
}

static void store_void_result(ffi_cif *, void *result, void **args, void *sum) {
  memset(result, 0xff, 16);
  *(long *)sum = *(long *)args[0] + *(long *)args[1];
}

TEST(a_handler_may_store_a_void_result) {
  long sum = 0;
  void *code = nullptr;
  ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
  assert_int_equal(ffi_prep_closure_loc(closure, CIF(T(void), T(slong), T(slong)), store_void_result, &sum, code),
                   FFI_OK);
  ((void (*)(long, long))code)(3, 4);
  assert_true(sum == 7);
  ffi_closure_free(closure);
}

TEST(a_user_allocated_closure_may_have_separate_write_and_execute_mappings) {
  int descriptor = (int)syscall(SYS_memfd_create, "closure", 0);
  assert_true(descriptor >= 0);
  assert_true(ftruncate(descriptor, 4096) == 0);
  ffi_closure *closure = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  void *code = mmap(nullptr, 4096, PROT_READ | PROT_EXEC, MAP_SHARED, descriptor, 0);
  assert_int_equal(ffi_prep_closure_loc(closure, CIF(T(slong), T(slong)), add_user_data, (void *)5, code), FFI_OK);
  assert_true(((long (*)(long))code)(10) == 15);
}

TEST(closure_allocation_fails_only_without_executable_memory) {
  ffi_cif *cif = CIF(T(slong), T(slong));
  long count = 0;
  for (void *code = nullptr; count < 10000; count++) {
    ffi_closure *closure = retain_allocation(ffi_closure_alloc(sizeof *closure, &code));
    if (!closure)
      break;
    assert_int_equal(ffi_prep_closure_loc(closure, cif, add_user_data, (void *)count, code), FFI_OK);
    assert_true(((long (*)(long))code)(1) == count + 1);
  }
  assert_true(count == (test_environment == ENVIRONMENT_NO_EXECUTABLE_MEMORY ? 4096 : 10000));
}

/* Returns the static chain register, which is the same for Go and GCC. */
void *get_static_chain(void);
#ifdef __x86_64__
__asm__(".pushsection .text; get_static_chain: endbr64; mov %r10, %rax; ret; .popsection");
#else
__asm__(".pushsection .text; .balign 4; get_static_chain: bti c; mov x0, x18; ret; .popsection");
#endif

TEST(go_passes_its_closure_in_the_static_chain) {
  void *chain = nullptr;
  ffi_call_go(CIF(T(pointer)), FFI_FN(get_static_chain), (void *)&chain, nullptr, (void *)&chain);
  assert_true(chain == (void *)&chain);
  ffi_cif *cif = CIF(T(slong), T(slong));
  ffi_go_closure original;
  assert_int_equal(ffi_prep_go_closure(&original, cif, add_user_data), FFI_OK);
  ffi_go_closure copy = original;
  long value = 8;
  long result = 0;
  ffi_call_go(cif, FFI_FN(copy.tramp), &result, VALUES(&value), &copy);
  assert_true(result == (long)&copy + 8);
}

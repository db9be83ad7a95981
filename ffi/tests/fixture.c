#include "ffi/tests/fixture.h"

#include <errno.h>
#include <sys/mman.h>

#include "engine/base/arithmetic.h"

int real_memfd_create(const char *name, unsigned flags) __asm__("__real_memfd_create");
int wrap_memfd_create(const char *name, unsigned flags) __asm__("__wrap_memfd_create");
void *real_malloc(size_t size) __asm__("__real_malloc");
void *wrap_malloc(size_t size) __asm__("__wrap_malloc");

enum test_environment test_environment;
long remaining_allocations = -1;

int wrap_memfd_create(const char *name, unsigned flags) {
  if (test_environment != ENVIRONMENT_NO_EXECUTABLE_MEMORY)
    return real_memfd_create(name, flags);
  errno = EPERM;
  return -1;
}

void *wrap_malloc(size_t size) {
  if (remaining_allocations > 0)
    remaining_allocations--;
  else if (remaining_allocations == 0)
    return nullptr;
  return real_malloc(size);
}

static void *allocate_arena_memory(size_t size) {
  static alignas(16) char arena[1 << 22];
  static size_t used;
  used += round_up(size, 16);
  assert_true(used <= sizeof arena);
  return arena + sizeof arena - used;
}

void *retain_allocation(void *allocation) {
  return *(void **)allocate_arena_memory(sizeof allocation) = allocation;
}

ffi_type *create_repeated_type(unsigned short code, ffi_type *element, size_t count) {
  ffi_type *type = allocate_arena_memory(sizeof *type + ((count + 1) * sizeof(void *)));
  *type = (ffi_type){0, 0, code, (ffi_type **)(type + 1)};
  for (size_t i = 0; i < count; i++)
    type->elements[i] = element;
  return type;
}

static ffi_status prepare_cif(ffi_cif *cif, ffi_abi abi, ffi_type **types) {
  unsigned count = 0;
  while (types[count + 1])
    count++;
  return ffi_prep_cif(cif, abi, count, types[0], types + 1);
}

ffi_status get_prepare_status(ffi_abi abi, ffi_type **types) {
  ffi_cif cif;
  return prepare_cif(&cif, abi, types);
}

ffi_cif *create_cif(ffi_abi abi, ffi_type **types) {
  ffi_cif *cif = allocate_arena_memory(sizeof *cif);
  assert_int_equal(prepare_cif(cif, abi, types), FFI_OK);
  return cif;
}

void forward_call(ffi_cif *cif, void *result, void **args, void *fn) {
  ffi_call(cif, FFI_FN(fn), result, args);
}

void *create_forwarding_closure(ffi_cif *cif, void (*fn)(void)) {
  void *code = nullptr;
  ffi_closure *closure = retain_allocation(ffi_closure_alloc(sizeof *closure, &code));
  assert_int_equal(ffi_prep_closure_loc(closure, cif, forward_call, (void *)fn, code), FFI_OK);
  return code;
}

void *map_executable_page(void) {
  const int protection = PROT_READ | PROT_WRITE | PROT_EXEC;
  /* NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec): ffi_prep_closure needs a writable, executable page */
  void *page = mmap(nullptr, 4096, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert_true(page != MAP_FAILED);
  return page;
}

void prepare_indexed_signature(struct indexed_signature *signature, unsigned index) {
  signature->types[0] = T(slong);
  for (size_t i = 1; i < COUNT_OF(signature->types); i++, index /= 2)
    signature->types[i] = index % 2 ? T(double) : T(slong);
  assert_int_equal(
      ffi_prep_cif(&signature->cif, FFI_DEFAULT_ABI, COUNT_OF(signature->types), T(slong), signature->types), FFI_OK);
}

/* Prepares signatures repeatedly until vf_permanent_entries is full, after which `cif.flags` stays 0. */
static void fill_cache(void) {
  struct indexed_signature signature;
  for (unsigned index = 1 << 22, rejected_count = 0; rejected_count < 10; index++) {
    prepare_indexed_signature(&signature, index);
    for (size_t i = 0; i < 200 && !signature.cif.flags; i++)
      prepare_indexed_signature(&signature, index);
    rejected_count += !signature.cif.flags;
  }
  /* Signatures with shorter cache keys may still fit within the cache's size limit. */
  for (size_t size = 17, rejected_count = 0; rejected_count < 10; size++) {
    ffi_type opaque = {size, 1, FFI_TYPE_STRUCT, nullptr};
    ffi_cif cif = {.abi = FFI_DEFAULT_ABI};
    for (size_t i = 0; i < 200 && !cif.flags; i++)
      assert_int_equal(ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 0, &opaque, nullptr), FFI_OK);
    rejected_count += !cif.flags;
  }
}

SET_UP(select_environment) {
  static const char *const names[] = {[ENVIRONMENT_DEFAULT] = "default",
                                      [ENVIRONMENT_NO_EXECUTABLE_MEMORY] = "no_executable_memory",
                                      [ENVIRONMENT_FULL_CACHE] = "full_cache"};
  const char *name = getenv("FFI_TEST_ENVIRONMENT");
  while (name && strcmp(name, names[test_environment]) != 0) {
    require(test_environment + 1 < COUNT_OF(names), "FFI_TEST_ENVIRONMENT has the unknown value '%s'", name);
    test_environment++;
  }
  if (test_environment == ENVIRONMENT_FULL_CACHE)
    fill_cache();
}

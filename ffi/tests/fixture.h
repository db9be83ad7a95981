/* Helpers for the tests of ffi/. Compiled callers and callees provide the expected values. The program runs once per
 * test_environment, which the variable FFI_TEST_ENVIRONMENT selects. */
#pragma once

#include "ffi/include/ffi.h"
#include "testing/test.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum test_environment { ENVIRONMENT_DEFAULT, ENVIRONMENT_NO_EXECUTABLE_MEMORY, ENVIRONMENT_FULL_CACHE };

extern enum test_environment test_environment;
/* The number of malloc calls that will still succeed, or -1 for no limit. */
extern long remaining_allocations;

/* TYPES, STRUCT, SIZED_STRUCT and VALUES are compound literals, valid until the end of the enclosing block. */
#define T(name) (&ffi_type_##name)
#define TYPES(...) ((ffi_type *[]){__VA_ARGS__, nullptr})
#define STRUCT(...) (&(ffi_type){0, 0, FFI_TYPE_STRUCT, TYPES(__VA_ARGS__)})
#define SIZED_STRUCT(c_type, ...) (&(ffi_type){sizeof(c_type), alignof(c_type), FFI_TYPE_STRUCT, TYPES(__VA_ARGS__)})
#define VALUES(...) ((void *[]){__VA_ARGS__})
#define CIF(...) create_cif(FFI_DEFAULT_ABI, TYPES(__VA_ARGS__))

/* The results of the create_ functions and map_executable_page are never freed. A `types` parameter lists the result
 * type, the argument types, and nullptr. */
ffi_type *create_repeated_type(unsigned short code, ffi_type *element, size_t count);
ffi_cif *create_cif(ffi_abi abi, ffi_type **types);
/* Returns a closure that forwards each call to `fn` through ffi_call. */
void *create_forwarding_closure(ffi_cif *cif, void (*fn)(void));
#define FORWARD(cif, fn) ((typeof(&(fn)))create_forwarding_closure(cif, FFI_FN(fn)))
void *map_executable_page(void);

/* Makes `allocation` reachable until exit, so that LeakSanitizer does not report it. Returns its argument. */
void *retain_allocation(void *allocation);
void forward_call(ffi_cif *cif, void *result, void **args, void *fn);
ffi_status get_prepare_status(ffi_abi abi, ffi_type **types);
/* A distinct signature for each index: long f(long, ...), with one long or double parameter per bit of the index. */
struct indexed_signature {
  ffi_cif cif;
  ffi_type *types[24];
};
void prepare_indexed_signature(struct indexed_signature *signature, unsigned index);

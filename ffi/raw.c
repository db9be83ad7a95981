/* The raw and Java raw APIs, which store the arguments of a call in an array of ffi_raw slots. */
#include "ffi/widening.h"

enum packing { PACKING_RAW, PACKING_JAVA };

typedef void raw_function(ffi_cif *cif, void *result, ffi_raw *raw, void *user_data);

static bool is_stored_by_address(const ffi_type *type) {
  return is_code_in_set(type->type, COMPOUND_CODES);
}

static size_t count_slots(size_t bytes) {
  return round_up(bytes, sizeof(ffi_raw)) / sizeof(ffi_raw);
}

static size_t count_argument_slots(const ffi_type *type, enum packing packing) {
  if (is_stored_by_address(type))
    return 1;
  return packing == PACKING_JAVA && type->size == 8 && type->type != FFI_TYPE_POINTER ? 2 : count_slots(type->size);
}

/* Returns the byte size of the ffi_raw array for `cif`. With PACKING_RAW, a complex number counts at its full size, as
 * in libffi, although only its address is stored. */
static size_t get_raw_size(const ffi_cif *cif, enum packing packing) {
  size_t slots = 0;
  for (unsigned i = 0; i < cif->nargs; i++) {
    const ffi_type *type = cif->arg_types[i];
    slots += packing == PACKING_RAW && type->type == FFI_TYPE_COMPLEX ? count_slots(type->size)
                                                                      : count_argument_slots(type, packing);
  }
  return slots * sizeof(ffi_raw);
}

static void pack_arguments(const ffi_cif *cif, void **args, ffi_raw *raw, enum packing packing) {
  for (unsigned i = 0; i < cif->nargs; raw += count_argument_slots(cif->arg_types[i++], packing)) {
    const ffi_type *type = cif->arg_types[i];
    if (is_stored_by_address(type))
      raw->ptr = args[i];
    else if (type->type != FFI_TYPE_VOID)
      memcpy(raw, args[i], type->size);
    if (is_code_in_set(type->type, NARROW_CODES))
      raw->uint = widen_integer(type->type, raw->uint);
  }
}

static void unpack_arguments(const ffi_cif *cif, ffi_raw *raw, void **args, enum packing packing) {
  for (unsigned i = 0; i < cif->nargs; raw += count_argument_slots(cif->arg_types[i++], packing))
    args[i] = is_stored_by_address(cif->arg_types[i]) ? raw->ptr : raw;
}

static void call_with_raw_arguments(ffi_cif *cif, vffi_fn fn, void *result, ffi_raw *raw, enum packing packing) {
  void *args[cif->nargs + 1];
  unpack_arguments(cif, raw, args, packing);
  ffi_call(cif, fn, result, args);
}

static void call_raw_closure_handler(ffi_cif *cif, void *result, void **args, const ffi_raw_closure *closure,
                                     enum packing packing) {
  ffi_raw raw[count_slots(get_raw_size(cif, packing)) + 1];
  pack_arguments(cif, args, raw, packing);
  closure->fun(cif, result, raw, closure->user_data);
}

static void handle_raw_call(ffi_cif *cif, void *result, void **args, void *closure) {
  call_raw_closure_handler(cif, result, args, closure, PACKING_RAW);
}

static void handle_java_call(ffi_cif *cif, void *result, void **args, void *closure) {
  call_raw_closure_handler(cif, result, args, closure, PACKING_JAVA);
}

/* An ffi_raw_closure begins with the fields of an ffi_closure. */
static ffi_status prepare_raw_closure(ffi_raw_closure *closure, ffi_cif *cif, raw_function *fun, void *user_data,
                                      void *codeloc, enum packing packing) {
  ffi_status status = ffi_prep_closure_loc(
      (ffi_closure *)closure, cif, packing == PACKING_JAVA ? handle_java_call : handle_raw_call, closure, codeloc);
  if (status == FFI_OK) {
    closure->fun = fun;
    closure->user_data = user_data;
  }
  return status;
}

size_t ffi_raw_size(ffi_cif *cif) {
  return get_raw_size(cif, PACKING_RAW);
}

void ffi_ptrarray_to_raw(ffi_cif *cif, void **args, ffi_raw *raw) {
  pack_arguments(cif, args, raw, PACKING_RAW);
}

void ffi_raw_to_ptrarray(ffi_cif *cif, ffi_raw *raw, void **args) {
  unpack_arguments(cif, raw, args, PACKING_RAW);
}

void ffi_raw_call(ffi_cif *cif, void (*fn)(void), void *rvalue, ffi_raw *raw) {
  call_with_raw_arguments(cif, fn, rvalue, raw, PACKING_RAW);
}

ffi_status ffi_prep_raw_closure_loc(ffi_raw_closure *closure, ffi_cif *cif, raw_function *fun, void *user_data,
                                    void *codeloc) {
  return prepare_raw_closure(closure, cif, fun, user_data, codeloc, PACKING_RAW);
}

ffi_status ffi_prep_raw_closure(ffi_raw_closure *closure, ffi_cif *cif, raw_function *fun, void *user_data) {
  return prepare_raw_closure(closure, cif, fun, user_data, closure, PACKING_RAW);
}

size_t ffi_java_raw_size(ffi_cif *cif) {
  return get_raw_size(cif, PACKING_JAVA);
}

void ffi_java_ptrarray_to_raw(ffi_cif *cif, void **args, ffi_java_raw *raw) {
  pack_arguments(cif, args, raw, PACKING_JAVA);
}

void ffi_java_raw_to_ptrarray(ffi_cif *cif, ffi_java_raw *raw, void **args) {
  unpack_arguments(cif, raw, args, PACKING_JAVA);
}

void ffi_java_raw_call(ffi_cif *cif, void (*fn)(void), void *rvalue, ffi_java_raw *raw) {
  call_with_raw_arguments(cif, fn, rvalue, raw, PACKING_JAVA);
}

ffi_status ffi_prep_java_raw_closure_loc(ffi_java_raw_closure *closure, ffi_cif *cif, raw_function *fun,
                                         void *user_data, void *codeloc) {
  return prepare_raw_closure(closure, cif, fun, user_data, codeloc, PACKING_JAVA);
}

ffi_status ffi_prep_java_raw_closure(ffi_java_raw_closure *closure, ffi_cif *cif, raw_function *fun, void *user_data) {
  return prepare_raw_closure(closure, cif, fun, user_data, closure, PACKING_JAVA);
}

/* A libffi 3.4 client, which front_test builds against the system's ffi.h and against ffi/include. It prints the
 * constants and layouts of the ABI and the result of a call to stdout, and the path of the loaded libffi to stderr. */
#include <dlfcn.h>
#include <execinfo.h>
#include <ffi.h>
#include <stdio.h>

#define PRINT_VALUE(value) printf("%s = %ld\n", #value, (long)(value))
#define PRINT_TYPE(name)                                                                                               \
  printf("%s: %zu %d %d\n", #name, ffi_type_##name.size, ffi_type_##name.alignment, ffi_type_##name.type)

static void print_abi_constants(void) {
  PRINT_VALUE(sizeof(ffi_type)), PRINT_VALUE(offsetof(ffi_type, type)), PRINT_VALUE(offsetof(ffi_type, elements));
  PRINT_VALUE(sizeof(ffi_cif)), PRINT_VALUE(offsetof(ffi_cif, arg_types)), PRINT_VALUE(offsetof(ffi_cif, rtype));
  PRINT_VALUE(sizeof(ffi_closure)), PRINT_VALUE(offsetof(ffi_closure, cif)), PRINT_VALUE(offsetof(ffi_closure, fun));
  PRINT_VALUE(sizeof(ffi_raw_closure)), PRINT_VALUE(offsetof(ffi_raw_closure, fun));
  PRINT_VALUE(sizeof(ffi_java_raw_closure)), PRINT_VALUE(sizeof(ffi_go_closure)), PRINT_VALUE(sizeof(ffi_raw));
  PRINT_VALUE(FFI_FIRST_ABI), PRINT_VALUE(FFI_DEFAULT_ABI), PRINT_VALUE(FFI_WIN64), PRINT_VALUE(FFI_LAST_ABI);
  PRINT_VALUE(FFI_BAD_TYPEDEF), PRINT_VALUE(FFI_BAD_ABI), PRINT_VALUE(FFI_BAD_ARGTYPE);
  PRINT_VALUE(FFI_TYPE_INT), PRINT_VALUE(FFI_TYPE_STRUCT);
  PRINT_TYPE(void), PRINT_TYPE(pointer), PRINT_TYPE(float), PRINT_TYPE(double), PRINT_TYPE(longdouble);
  PRINT_TYPE(uchar), PRINT_TYPE(ushort), PRINT_TYPE(uint), PRINT_TYPE(ulong);
  PRINT_TYPE(schar), PRINT_TYPE(sshort), PRINT_TYPE(sint), PRINT_TYPE(slong);
  PRINT_TYPE(complex_float), PRINT_TYPE(complex_double), PRINT_TYPE(complex_longdouble);
}

/* Sets `result` to `args[0]` plus 1 if a backtrace contains `return_address`, and otherwise to 0. */
static void handle_call(ffi_cif *cif, void *result, void **args, void *return_address) {
  void *frames[32];
  *(ffi_sarg *)result = 0;
  for (int i = backtrace(frames, 32); i--;)
    if (frames[i] == return_address)
      *(ffi_sarg *)result = *(int *)args[0] + (int)cif->nargs;
}

int main(void) {
  print_abi_constants();
  ffi_cif cif;
  ffi_type *types[] = {&ffi_type_sint};
  void *code = NULL;
  ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
  if (ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 1, &ffi_type_sint, types) != FFI_OK ||
      ffi_prep_closure_loc(closure, &cif, handle_call, __builtin_return_address(0), code) != FFI_OK)
    return 1;
  int argument = -43;
  ffi_sarg result = 0;
  ffi_call(&cif, FFI_FN(code), &result, (void *[]){&argument});
  PRINT_VALUE(result);
  ffi_closure_free(closure);
  Dl_info library;
  if (!dladdr(dlsym(RTLD_NEXT, "ffi_call"), &library))
    return 1;
  fputs(library.dli_fname, stderr);
  return 0;
}

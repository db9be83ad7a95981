/* The built-in types and the version queries. A program may copy a built-in type, so no code in ffi/ identifies a type
 * by its address. */
#include "ffi/include/ffi.h"

#define DEFINE_SCALAR(name, c_type, code)                                                                              \
  ffi_type ffi_type_##name = {sizeof(c_type), alignof(c_type), FFI_TYPE_##code, nullptr}
#define DEFINE_COMPLEX(name, c_type)                                                                                   \
  ffi_type ffi_type_complex_##name = {2 * sizeof(c_type), alignof(c_type), FFI_TYPE_COMPLEX,                           \
                                      (ffi_type *[]){&ffi_type_##name, nullptr}}

DEFINE_SCALAR(void, char, VOID);
DEFINE_SCALAR(pointer, void *, POINTER);
DEFINE_SCALAR(uint8, char, UINT8);
DEFINE_SCALAR(sint8, char, SINT8);
DEFINE_SCALAR(uint16, short, UINT16);
DEFINE_SCALAR(sint16, short, SINT16);
DEFINE_SCALAR(uint32, int, UINT32);
DEFINE_SCALAR(sint32, int, SINT32);
DEFINE_SCALAR(uint64, long, UINT64);
DEFINE_SCALAR(sint64, long, SINT64);
DEFINE_SCALAR(uint128, __int128, UINT128);
DEFINE_SCALAR(sint128, __int128, SINT128);
DEFINE_SCALAR(float, float, FLOAT);
DEFINE_SCALAR(double, double, DOUBLE);
DEFINE_SCALAR(longdouble, long double, LONGDOUBLE);
DEFINE_COMPLEX(float, float);
DEFINE_COMPLEX(double, double);
DEFINE_COMPLEX(longdouble, long double);

const char *ffi_get_version(void) {
  return FFI_VERSION_STRING;
}

unsigned long ffi_get_version_number(void) {
  return FFI_VERSION_NUMBER;
}

unsigned int ffi_get_default_abi(void) {
  return FFI_DEFAULT_ABI;
}

size_t ffi_get_closure_size(void) {
  return sizeof(ffi_closure);
}

/* The API of libffi 3.8, implemented with libvffi. Names, values and layouts match libffi, so its manual applies.
 * docs/libffi.md lists the differences. */
#ifndef LIBFFI_H
#define LIBFFI_H

#include <limits.h>
#include <stddef.h>

#include "ffitarget.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FFI_VERSION_STRING "3.8.0"
#define FFI_VERSION_NUMBER 30800

#define FFI_API
#define FFI_EXTERN extern
#define FFI_FN(f) ((void (*)(void))(f))
#define FFI_CL(f) ((void *)(f))

const char *ffi_get_version(void);
unsigned long ffi_get_version_number(void);
unsigned int ffi_get_default_abi(void);
size_t ffi_get_closure_size(void);

/* ---- Types ---- */

#define FFI_TYPE_VOID 0
#define FFI_TYPE_INT 1
#define FFI_TYPE_FLOAT 2
#define FFI_TYPE_DOUBLE 3
#define FFI_TYPE_LONGDOUBLE 4
#define FFI_TYPE_UINT8 5
#define FFI_TYPE_SINT8 6
#define FFI_TYPE_UINT16 7
#define FFI_TYPE_SINT16 8
#define FFI_TYPE_UINT32 9
#define FFI_TYPE_SINT32 10
#define FFI_TYPE_UINT64 11
#define FFI_TYPE_SINT64 12
#define FFI_TYPE_STRUCT 13
#define FFI_TYPE_POINTER 14
#define FFI_TYPE_COMPLEX 15
#define FFI_TYPE_UINT128 16
#define FFI_TYPE_SINT128 17
#define FFI_TYPE_VECTOR 18
#define FFI_TYPE_LAST FFI_TYPE_VECTOR

/* Preparing a cif sets `size` and `alignment` of a struct or a vector whose size is 0. `elements` is NULL-terminated,
 * and lists the members of a struct, each lane of a vector, or the component type of a complex number. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the tag is part of libffi's API */
typedef struct _ffi_type {
  size_t size;
  unsigned short alignment;
  unsigned short type;
  struct _ffi_type **elements;
} ffi_type;

#ifndef LIBFFI_HIDE_BASIC_TYPES
extern ffi_type ffi_type_void, ffi_type_pointer;
extern ffi_type ffi_type_uint8, ffi_type_uint16, ffi_type_uint32, ffi_type_uint64, ffi_type_uint128;
extern ffi_type ffi_type_sint8, ffi_type_sint16, ffi_type_sint32, ffi_type_sint64, ffi_type_sint128;
extern ffi_type ffi_type_float, ffi_type_double, ffi_type_longdouble;
extern ffi_type ffi_type_complex_float, ffi_type_complex_double, ffi_type_complex_longdouble;

#define ffi_type_uchar ffi_type_uint8
#define ffi_type_ushort ffi_type_uint16
#define ffi_type_uint ffi_type_uint32
#define ffi_type_ulong ffi_type_uint64
#define ffi_type_schar ffi_type_sint8
#define ffi_type_sshort ffi_type_sint16
#define ffi_type_sint ffi_type_sint32
#define ffi_type_slong ffi_type_sint64
#endif

typedef enum { FFI_OK, FFI_BAD_TYPEDEF, FFI_BAD_ABI, FFI_BAD_ARGTYPE } ffi_status;

/* Recomputes the layout of `struct_type`. `offsets` is NULL, or has one element per member. */
ffi_status ffi_get_struct_offsets(ffi_abi abi, ffi_type *struct_type, size_t *offsets);

/* ---- Calls ---- */

/* A prepared signature. It can be copied and owns no memory. Its types must outlive it. */
typedef struct {
  ffi_abi abi;
  unsigned nargs;
  ffi_type **arg_types;
  ffi_type *rtype;
  unsigned bytes; /* size of the stack arguments */
  unsigned flags; /* private */
} ffi_cif;

ffi_status ffi_prep_cif(ffi_cif *cif, ffi_abi abi, unsigned int nargs, ffi_type *rtype, ffi_type **atypes);
ffi_status ffi_prep_cif_var(ffi_cif *cif, ffi_abi abi, unsigned int nfixedargs, unsigned int ntotalargs,
                            ffi_type *rtype, ffi_type **atypes);
/* `rvalue` may be NULL. A narrow integer result is extended to an ffi_arg. */
void ffi_call(ffi_cif *cif, void (*fn)(void), void *rvalue, void **avalue);

typedef struct ffi_call_plan ffi_call_plan;

ffi_call_plan *ffi_call_plan_alloc(ffi_cif *cif);
void ffi_call_plan_invoke(ffi_call_plan *plan, void (*fn)(void), void *rvalue, void **avalue);
size_t ffi_call_plan_size(ffi_call_plan *plan);
void ffi_call_plan_free(ffi_call_plan *plan);

/* ---- Closures ---- */

typedef struct {
  __extension__ union {
    char tramp[FFI_TRAMPOLINE_SIZE];
    void *ftramp;
  };
  ffi_cif *cif;
  void (*fun)(ffi_cif *, void *, void **, void *);
  void *user_data;
} ffi_closure;

/* Allocates `size` bytes that begin with an ffi_closure, and stores its entry point in `*code`. */
void *ffi_closure_alloc(size_t size, void **code);
void ffi_closure_free(void *closure);
ffi_status ffi_prep_closure_loc(ffi_closure *closure, ffi_cif *cif, void (*fun)(ffi_cif *, void *, void **, void *),
                                void *user_data, void *codeloc);
/* Like ffi_prep_closure_loc, for a `closure` in memory that the caller has made executable. */
ffi_status ffi_prep_closure(ffi_closure *closure, ffi_cif *cif, void (*fun)(ffi_cif *, void *, void **, void *),
                            void *user_data) __attribute__((deprecated("use ffi_prep_closure_loc")));

/* ---- Go: `tramp` is called with the closure's address in the static chain register ---- */

typedef struct {
  void *tramp;
  ffi_cif *cif;
  void (*fun)(ffi_cif *, void *, void **, void *);
} ffi_go_closure;

ffi_status ffi_prep_go_closure(ffi_go_closure *closure, ffi_cif *cif, void (*fun)(ffi_cif *, void *, void **, void *));
void ffi_call_go(ffi_cif *cif, void (*fn)(void), void *rvalue, void **avalue, void *closure);

/* ---- Raw API: arguments are in an ffi_raw array, which holds structs, vectors and complex numbers by address ---- */

typedef union {
  ffi_sarg sint;
  ffi_arg uint;
  float flt;
  char data[FFI_SIZEOF_ARG];
  void *ptr;
} ffi_raw;

typedef struct {
  char tramp[FFI_TRAMPOLINE_SIZE];
  ffi_cif *cif;
  void (*translate_args)(ffi_cif *, void *, void **, void *);
  void *this_closure;
  void (*fun)(ffi_cif *, void *, ffi_raw *, void *);
  void *user_data;
} ffi_raw_closure;

size_t ffi_raw_size(ffi_cif *cif);
void ffi_ptrarray_to_raw(ffi_cif *cif, void **args, ffi_raw *raw);
void ffi_raw_to_ptrarray(ffi_cif *cif, ffi_raw *raw, void **args);
void ffi_raw_call(ffi_cif *cif, void (*fn)(void), void *rvalue, ffi_raw *raw);
ffi_status ffi_prep_raw_closure(ffi_raw_closure *closure, ffi_cif *cif,
                                void (*fun)(ffi_cif *, void *, ffi_raw *, void *), void *user_data);
ffi_status ffi_prep_raw_closure_loc(ffi_raw_closure *closure, ffi_cif *cif,
                                    void (*fun)(ffi_cif *, void *, ffi_raw *, void *), void *user_data, void *codeloc);

/* ---- Java raw API: like the raw API, but a 64-bit integer or a double occupies two ffi_raw elements ---- */

typedef ffi_raw ffi_java_raw;
typedef ffi_raw_closure ffi_java_raw_closure;

size_t ffi_java_raw_size(ffi_cif *cif) __attribute__((deprecated));
void ffi_java_ptrarray_to_raw(ffi_cif *cif, void **args, ffi_java_raw *raw) __attribute__((deprecated));
void ffi_java_raw_to_ptrarray(ffi_cif *cif, ffi_java_raw *raw, void **args) __attribute__((deprecated));
void ffi_java_raw_call(ffi_cif *cif, void (*fn)(void), void *rvalue, ffi_java_raw *raw) __attribute__((deprecated));
ffi_status ffi_prep_java_raw_closure(ffi_java_raw_closure *closure, ffi_cif *cif,
                                     void (*fun)(ffi_cif *, void *, ffi_java_raw *, void *), void *user_data)
    __attribute__((deprecated));
ffi_status ffi_prep_java_raw_closure_loc(ffi_java_raw_closure *closure, ffi_cif *cif,
                                         void (*fun)(ffi_cif *, void *, ffi_java_raw *, void *), void *user_data,
                                         void *codeloc) __attribute__((deprecated));

#ifdef __cplusplus
}
#endif

#endif

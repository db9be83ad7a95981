/* Loads any build of libffi at run time, and describes signatures to it. ffi.h may not be installed, especially for the
 * other architecture, so the necessary parts of its ABI are declared here. It needs only libc and has no globals. */
#pragma once

#include "vffi.h"

/* The layout of ffi_type. */
struct libffi_type {
  size_t size;
  unsigned short alignment, code;
  struct libffi_type **elements;
};

typedef void libffi_handler(void *cif, void *result, void **args, void *user);

/* A dlopen'ed libffi build and its entry points. Those that return int return 0 for FFI_OK. */
struct libffi {
  void *library;
  const char *version;
  size_t closure_bytes;
  bool has_vectors;
  bool preserves_argument_array; /* this version documents that ffi_call preserves the argument array */
  int (*prep_cif)(void *cif, int abi, unsigned count, struct libffi_type *result, struct libffi_type **params);
  int (*prep_cif_var)(void *cif, int abi, unsigned named_count, unsigned count, struct libffi_type *result,
                      struct libffi_type **params);
  int (*get_struct_offsets)(int abi, struct libffi_type *type, size_t *offsets);
  void (*call)(void *cif, vffi_fn fn, void *result, void **args);
  void *(*closure_alloc)(size_t size, void **entry);
  int (*prep_closure)(void *closure, void *cif, libffi_handler *handler, void *user, void *entry);
  void (*closure_free)(void *closure);
  /* The ffi_call_plan_* functions, or nullptr if this libffi build lacks them. */
  void *(*plan_alloc)(void *cif);
  void (*plan_invoke)(void *plan, vffi_fn fn, void *result, void **args);
  void (*plan_free)(void *plan);
};

/* Loads `path` into `*libffi`. Returns nullptr on success, or the message of dlerror. It is never unloaded. */
[[nodiscard]] const char *open_libffi(struct libffi *libffi, const char *path);

struct libffi_signature {
  alignas(16) char cif[256]; /* larger than the ffi_cif of any build */
  const struct libffi *libffi;
  int abi;
  struct libffi_type **values;          /* the result, then the arguments */
  struct compound_type *compound_types; /* a list that owns the ffi_types of structs, arrays and vectors */
};

/* Builds `prepared->cif`, or returns false if `libffi` cannot describe `signature`. Always release `prepared`. */
[[nodiscard]] bool prepare_libffi_signature(struct libffi_signature *prepared, const struct libffi *libffi,
                                            struct vffi_target target, const struct vffi_signature *signature);
void release_libffi_signature(struct libffi_signature *prepared);
/* Returns the ffi_type in `prepared` for the struct, array or vector `type`, or nullptr if there is none. */
struct libffi_type *find_libffi_type(const struct libffi_signature *prepared, const struct vffi_type *type);

/* Returns FFI_UNIX64_AVX or FFI_UNIX64_AVX512, which only vffi's libffi API (ffi/) defines, or 0 for other targets. */
int get_libffi_avx_abi(struct vffi_target target);
/* Returns a symbol such as "ffi_type_sint32", or nullptr if libffi has no built-in type for `type`. */
const char *get_libffi_type_name(const struct vffi_type *type, enum vffi_abi abi);
/* Whether libffi extends a result of this type to an ffi_arg. */
bool is_widened_by_libffi(const struct vffi_type *result);

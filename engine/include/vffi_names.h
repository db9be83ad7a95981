/* Symbol names of vector functions: mangled overloads, and the SIMD variants of a scalar function. */
#ifndef VFFI_NAMES_H
#define VFFI_NAMES_H

#include "vffi.h"

#ifdef __cplusplus
extern "C" {
#endif

enum vffi_language {
  VFFI_OVERLOADABLE_C, /* with Clang's `overloadable` attribute */
  VFFI_OPENCL,         /* _Float16 represents OpenCL's `half` */
};

/* Returns the symbol that Clang emits for the function `name`, spelled as dlsym expects. Every pointer is mangled as
 * `void *`. A struct, union or enum must have a name from vffi_parse. The caller frees the result with free(). */
char *vffi_mangle(const char *name, const struct vffi_signature *signature, enum vffi_abi abi,
                  enum vffi_language language, struct vffi_error *error);

enum { VFFI_MAX_MAP_PARAMS = 32 };

/* A function that takes vectors and returns a vector, whose lane count is the number of elements per call. A vector
 * argument may be split over consecutive parameters with fewer lanes. A struct that wraps an array of vectors is one
 * vector. A parameter of any other type is invariant: it has the same value for all lanes. */
struct vffi_vector_function {
  vffi_fn fn;
  const struct vffi_signature *signature;
  struct vffi_target target;
  uint32_t invariant; /* bit i makes parameter i invariant, whatever its type */
  bool is_masked;     /* the last parameter is a lane mask, which is passed as all ones */
};

struct vffi_variant_query {
  const char *name;
  const struct vffi_signature *signature;             /* of the scalar function */
  uint32_t uniform;                                   /* bit i declares parameter i `uniform`, as in OpenMP */
  size_t max_lanes;                                   /* 0 for no limit */
  void *(*lookup)(void *library, const char *symbol); /* such as dlsym */
  void *library;
};

struct vffi_variant {
  struct vffi_vector_function function;
  const char *symbol; /* such as "_ZGVeN16v_sinf" */
  size_t lanes;
};

/* Returns the Vector Function ABI variant of `query->name` in `query->library` with the most lanes that the host CPU
 * supports. `types` owns the result. On failure, it returns NULL and sets vffi_types_error. */
const struct vffi_variant *vffi_find_variant(struct vffi_types *types, const struct vffi_variant_query *query);

#ifdef __cplusplus
}
#endif

#endif

/* Maps each ffi_abi value to a vffi_target and its limits on vector size and alignment. vf_conventions is immutable. */
#pragma once

#include "engine/introspection.h"
#include "ffi/include/ffi.h"

struct convention {
  struct vffi_target target;
  size_t max_vector_size, max_vector_align; /* in bytes */
  bool has_integer_varargs;                 /* a variadic function passes every argument as an integer */
};

extern const struct convention vf_conventions[];

/* Returns the convention for `abi`, or nullptr if `abi` is invalid or the CPU does not support its ISA level. */
const struct convention *vf_find_convention(ffi_abi abi);

static inline const struct convention *get_convention(ffi_abi abi) {
  return abi == FFI_DEFAULT_ABI ? &vf_conventions[FFI_DEFAULT_ABI] : vf_find_convention(abi);
}

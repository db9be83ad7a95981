#include "ffi/conventions.h"

const struct convention vf_conventions[] = {
#ifdef __x86_64__
    /* The location of a vector above 16 bytes depends on the callee's ISA level, which FFI_UNIX64 does not specify. */
    [FFI_UNIX64] = {{VFFI_X86_64_SYSV}, 16, 16},
    [FFI_UNIX64_AVX] = {{VFFI_X86_64_SYSV, VFFI_ISA_AVX}, VFFI_MAX_VECTOR, VFFI_MAX_VECTOR},
    [FFI_UNIX64_AVX512] = {{VFFI_X86_64_SYSV, VFFI_ISA_AVX512}, VFFI_MAX_VECTOR, VFFI_MAX_VECTOR},
    [FFI_WIN64] = {{VFFI_X86_64_WIN64}, 0, 16},
    /* GCC and Clang return a long double in different locations on Win64, so FFI_GNUW64 selects GCC's dialect. */
    [FFI_GNUW64] = {{VFFI_X86_64_WIN64, .dialect = VFFI_DIALECT_GCC}, 0, 16},
#else
    [FFI_SYSV] = {{VFFI_AARCH64_AAPCS64}, VFFI_MAX_VECTOR, 16},
    [FFI_WIN64] = {{VFFI_AARCH64_AAPCS64}, VFFI_MAX_VECTOR, 16, .has_integer_varargs = true},
#endif
};

const struct convention *vf_find_convention(ffi_abi abi) {
  bool exists = (unsigned)abi < COUNT_OF(vf_conventions) && vf_conventions[abi].max_vector_align;
  return exists && vffi_host_runs(vf_conventions[abi].target) ? &vf_conventions[abi] : nullptr;
}

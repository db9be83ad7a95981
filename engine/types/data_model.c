#include "engine/types/data_model.h"

#include "engine/base/arithmetic.h"
#include "engine/base/error.h"

bool vf_validate_abi(enum vffi_abi abi, struct vffi_error *error) {
  return (unsigned)abi < COUNT_OF(abi_models) ||
         vf_report_error(error, VFFI_INVALID, "abi is %d; expected a value of enum vffi_abi", abi);
}

enum vffi_abi vffi_host_abi(void) {
#ifdef __x86_64__
  return VFFI_X86_64_SYSV;
#elifdef __APPLE__
  return VFFI_AARCH64_APPLE;
#else
  return VFFI_AARCH64_AAPCS64;
#endif
}

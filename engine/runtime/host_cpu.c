#include "engine/runtime/host_cpu.h"

#if defined(__aarch64__) && !defined(__APPLE__)
#include <sys/prctl.h>

unsigned vffi_host_sve_bits(void) {
  int state = prctl(PR_SVE_GET_VL, 0, 0, 0, 0);
  return state < 0 ? 0 : 8 * (state & PR_SVE_VL_LEN_MASK);
}
#else
unsigned vffi_host_sve_bits(void) {
  return 0;
}
#endif

enum cpu_level vf_get_cpu_level(void) {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2"))
    return __builtin_cpu_supports("avx") ? CPU_AVX : CPU_BASE;
  if (!__builtin_cpu_supports("avx512f"))
    return CPU_AVX2;
  bool has_extensions = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi");
  return has_extensions ? CPU_AVX512_VBMI : CPU_AVX512;
#else
  return CPU_BASE;
#endif
}

bool vffi_host_runs(struct vffi_target target) {
  if (!vf_validate_abi(target.abi, nullptr) || is_aarch64_abi(target.abi) != (host_backend == &vf_aarch64_backend))
    return false;
  if (target.isa == VFFI_ISA_AVX || target.isa == VFFI_ISA_AVX512)
    return vf_get_cpu_level() >= (target.isa == VFFI_ISA_AVX ? CPU_AVX : CPU_AVX512);
  if (target.isa == VFFI_ISA_SVE)
    return target.sve_bits && target.sve_bits == vffi_host_sve_bits();
  return target.isa == VFFI_ISA_BASE || target.isa == VFFI_ISA_UNSPECIFIED;
}

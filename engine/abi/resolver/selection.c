#include "engine/abi/resolver/selection.h"

#include "engine/abi/aarch64/abis.h"
#include "engine/abi/x86_64/abis.h"

const struct abi *vf_get_abi(enum vffi_abi abi, struct vffi_error *error) {
  static const struct abi *const abis[] = {[VFFI_X86_64_SYSV] = &vf_x86_64_sysv,
                                           [VFFI_X86_64_WIN64] = &vf_x86_64_win64,
                                           [VFFI_X86_64_VECTORCALL] = &vf_x86_64_vectorcall,
                                           [VFFI_AARCH64_AAPCS64] = &vf_aarch64_aapcs64,
                                           [VFFI_AARCH64_APPLE] = &vf_aarch64_apple};
  static_assert(COUNT_OF(abis) == COUNT_OF(abi_models));
  return vf_validate_abi(abi, error) ? abis[abi] : nullptr;
}

static bool validate_isa(const struct abi *abi, struct vffi_target target, struct vffi_error *error) {
  bool is_sve = target.isa == VFFI_ISA_SVE;
  bool is_avx = target.isa == VFFI_ISA_AVX || target.isa == VFFI_ISA_AVX512;
  if ((unsigned)target.isa > VFFI_ISA_BASE || (is_sve && abi->missing_features & VFFI_HAS_SCALABLE) ||
      (is_avx && is_aarch64_abi(abi->id)))
    return vf_report_error(error, VFFI_INVALID, "isa is %d, which is not an ISA level of %s", target.isa, abi->name);
  if (is_sve && (!target.sve_bits || target.sve_bits % 128 || target.sve_bits > 2048))
    return vf_report_error(error, VFFI_INVALID, "sve_bits is %u; expected a multiple of 128 from 128 to 2048",
                           target.sve_bits);
  return true;
}

static bool report_unknown_dialect(enum vffi_dialect dialect, struct vffi_error *error) {
  enum vffi_dialect family = get_dialect_family(dialect);
  if (family != VFFI_DIALECT_GCC && family != VFFI_DIALECT_CLANG)
    return vf_report_error(error, VFFI_INVALID, "dialect is %d, which is not a vffi_dialect", dialect);
  profile_set profiles = vf_get_dialect_profiles(family);
  return vf_report_error(error, VFFI_UNSUPPORTED, "dialect is %s %u; libvffi models versions %u to %u",
                         get_family_name(family), get_dialect_version(dialect),
                         get_first_profile(profiles)->major_version, get_last_profile(profiles)->major_version);
}

static unsigned get_missing_features(const struct profile *profile, const struct abi *abi) {
  return abi->missing_features | (is_aarch64_abi(abi->id) ? profile->missing_on_aarch64 : profile->missing_on_x86_64);
}

static bool report_missing_feature(const struct selection *selection, const struct profile *profile, unsigned features,
                                   struct vffi_error *error) {
  const char *family = get_family_name(profile->family);
  if (!(profile->abis & 1U << selection->target.abi))
    return vf_report_error(error, VFFI_UNSUPPORTED, "%s does not support %s", family, selection->abi->name);
  return vf_report_error(error, VFFI_UNSUPPORTED, "%s %u does not support %s on %s", family, profile->major_version,
                         vf_get_feature_name(features & get_missing_features(profile, selection->abi)),
                         selection->abi->name);
}

bool vf_select_profiles(struct selection *selection, struct vffi_target target, profile_set profiles, unsigned features,
                        struct vffi_error *error) {
  const struct abi *abi = vf_get_abi(target.abi, error);
  if (!abi || !validate_isa(abi, target, error))
    return false;
  if (!profiles)
    return report_unknown_dialect(target.dialect, error);
  if (features & VFFI_HAS_SCALABLE && target.isa != VFFI_ISA_SVE)
    return vf_report_error(error, VFFI_UNSUPPORTED,
                           "SVE types require AAPCS64, with isa set to VFFI_ISA_SVE; abi is %s and isa is %d",
                           abi->name, target.isa);
  /* On AArch64, only SVE types depend on the ISA level. */
  *selection = target.isa == VFFI_ISA_UNSPECIFIED && !is_aarch64_abi(abi->id)
                   ? (struct selection){target, abi, 0, 3, {VFFI_ISA_BASE, VFFI_ISA_AVX, VFFI_ISA_AVX512}}
                   : (struct selection){target, abi, 0, 1, {target.isa}};
  for (profile_set remaining = profiles; remaining; remaining &= remaining - 1) {
    const struct profile *profile = get_first_profile(remaining);
    if (profile->abis & 1U << target.abi && !(features & get_missing_features(profile, abi)))
      selection->profiles |= get_profile_bit(profile);
  }
  return selection->profiles || report_missing_feature(selection, get_last_profile(profiles), features, error);
}

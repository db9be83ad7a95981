#include "engine/abi/profiles.h"

#include <pthread.h>

#include "engine/base/arithmetic.h"

constexpr unsigned GCC_ABIS = ABI_SYSV | ABI_WIN64 | ABI_AAPCS64;
constexpr unsigned CLANG_ABIS = GCC_ABIS | ABI_APPLE | ABI_VECTORCALL;

constexpr unsigned NOT_IN_GCC = VFFI_HAS_ODD_VECTOR | VFFI_HAS_BIT_INT_LANES;
constexpr unsigned NOT_IN_GCC_13 = NOT_IN_GCC | VFFI_HAS_BIT_INT;
constexpr unsigned NOT_IN_GCC_12 = NOT_IN_GCC_13 | VFFI_HAS_VARIADIC_BF16;
constexpr unsigned NOT_IN_CLANG = VFFI_HAS_ENUM_LANES | VFFI_HAS_VARIADIC_SCALABLE;

/* One row for each modelled compiler version. docs/profiles.md explains how to add a version. */
const struct profile vf_profiles[] = {
    {VFFI_DIALECT_GCC, 12, GCC_ABIS, NOT_IN_GCC_12 | VFFI_HAS_BF16, NOT_IN_GCC_12},
    {VFFI_DIALECT_GCC, 13, GCC_ABIS, NOT_IN_GCC_13, NOT_IN_GCC_13},
    {VFFI_DIALECT_GCC, 14, GCC_ABIS, NOT_IN_GCC, NOT_IN_GCC},
    {VFFI_DIALECT_GCC, 15, GCC_ABIS, NOT_IN_GCC, NOT_IN_GCC},
    {VFFI_DIALECT_GCC, 16, GCC_ABIS, NOT_IN_GCC, NOT_IN_GCC},
    {VFFI_DIALECT_CLANG, 22, CLANG_ABIS, NOT_IN_CLANG, NOT_IN_CLANG | VFFI_HAS_WIDE_BIT_INT},
    {VFFI_DIALECT_CLANG, 23, CLANG_ABIS, NOT_IN_CLANG, NOT_IN_CLANG | VFFI_HAS_WIDE_BIT_INT},
};

const size_t vf_profile_count = COUNT_OF(vf_profiles);
static_assert(COUNT_OF(vf_profiles) <= MAX_PROFILES);

profile_set vf_get_dialect_profiles(enum vffi_dialect dialect) {
  profile_set profiles = 0;
  for (const struct profile *profile = vf_profiles; profile < vf_profiles + vf_profile_count; profile++)
    if (!dialect || dialect == profile->family || dialect == get_profile_dialect(profile))
      profiles |= get_profile_bit(profile);
  return profiles;
}

static struct derived_profile {
  quirk_set quirks;
  profile_set equivalent_profiles;
} derived_profiles[COUNT_OF(vf_profiles)][ABI_COUNT];

static bool is_in_version_range(const struct quirk_definition *quirk, const struct profile *profile) {
  return quirk->family == profile->family && profile->major_version >= quirk->first_version &&
         profile->major_version <= quirk->last_version;
}

static void compute_profile_quirk_table(void) {
  for (size_t abi = 0; abi < ABI_COUNT; abi++) {
    for (size_t index = 0; index < vf_profile_count; index++)
      for (enum quirk quirk = 0; quirk < QUIRK_COUNT; quirk++)
        if (vf_quirks[quirk].abis & 1U << abi && is_in_version_range(&vf_quirks[quirk], &vf_profiles[index]))
          derived_profiles[index][abi].quirks |= get_quirk_bit(quirk);
    for (size_t index = 0; index < vf_profile_count; index++)
      for (size_t other = 0; other < vf_profile_count; other++)
        if (vf_profiles[other].family == vf_profiles[index].family &&
            derived_profiles[other][abi].quirks == derived_profiles[index][abi].quirks)
          derived_profiles[index][abi].equivalent_profiles |= get_profile_bit(&vf_profiles[other]);
  }
}

static const struct derived_profile *get_derived_profile(const struct profile *profile, enum vffi_abi abi) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, compute_profile_quirk_table);
  return &derived_profiles[profile - vf_profiles][abi];
}

quirk_set vf_get_profile_quirks(const struct profile *profile, enum vffi_abi abi) {
  return get_derived_profile(profile, abi)->quirks;
}

profile_set vf_get_equivalent_profiles(const struct profile *profile, enum vffi_abi abi) {
  return get_derived_profile(profile, abi)->equivalent_profiles;
}

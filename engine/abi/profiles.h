/* Profiles: the compiler versions that the engine models. A profile has each quirk whose version range in quirks.c
 * includes it. All data is read-only, and all functions are thread-safe. */
#pragma once

#include "engine/abi/quirks.h"

struct profile {
  enum vffi_dialect family; /* VFFI_DIALECT_GCC or VFFI_DIALECT_CLANG */
  unsigned major_version;
  unsigned abis;
  /* The vffi_feature bits that this version cannot compile, in addition to the ABI's `missing_features`. */
  unsigned missing_on_x86_64, missing_on_aarch64;
};

/* The profiles of a family are adjacent, in ascending order of version. */
extern const struct profile vf_profiles[];
extern const size_t vf_profile_count;

/* A bit set of profiles: bit i represents vf_profiles[i]. */
typedef uint32_t profile_set;
constexpr unsigned MAX_PROFILES = sizeof(profile_set) * CHAR_BIT;

static inline profile_set get_profile_bit(const struct profile *profile) {
  return (profile_set)1 << (profile - vf_profiles);
}

/* Returns the member of `profiles` with the lowest index in vf_profiles. `profiles` must not be empty. */
static inline const struct profile *get_first_profile(profile_set profiles) {
  return &vf_profiles[__builtin_ctzg(profiles)];
}

static inline const struct profile *get_last_profile(profile_set profiles) {
  return &vf_profiles[MAX_PROFILES - 1 - __builtin_clzg(profiles)];
}

static inline enum vffi_dialect get_dialect_family(enum vffi_dialect dialect) {
  return (enum vffi_dialect)(dialect & ~VFFI_DIALECT_VERSION_MASK);
}

/* Returns the major version in `dialect`, or 0 if it specifies none. */
static inline unsigned get_dialect_version(enum vffi_dialect dialect) {
  return (unsigned)dialect >> VFFI_DIALECT_VERSION_SHIFT;
}

/* The dialect that selects only `profile`. */
static inline enum vffi_dialect get_profile_dialect(const struct profile *profile) {
  return VFFI_DIALECT_VERSION(profile->family, profile->major_version);
}

static inline const char *get_family_name(enum vffi_dialect family) {
  return family == VFFI_DIALECT_GCC ? "GCC" : "Clang";
}

/* The profiles that `dialect` selects. The set is empty if `dialect` specifies a version without a profile. */
profile_set vf_get_dialect_profiles(enum vffi_dialect dialect);
quirk_set vf_get_profile_quirks(const struct profile *profile, enum vffi_abi abi);
/* The profiles that have the same family as `profile` and the same quirks on `abi`, including `profile` itself. */
profile_set vf_get_equivalent_profiles(const struct profile *profile, enum vffi_abi abi);

/* Selects the dialects in which libvffi is a party of a platform. */
#include "oracles/toolchains/probes.h"

static struct party_id get_vffi_id(enum vffi_dialect family) {
  static const char *const versions[] = {[VFFI_DIALECT_GCC] = "gcc", [VFFI_DIALECT_CLANG] = "clang"};
  return (struct party_id){.kind = PARTY_VFFI, .product = "vffi", .version = versions[family]};
}

static void add_jit_and_interpreter_parties(struct platform *platform, enum vffi_dialect dialect) {
  struct party_id id = get_vffi_id(get_dialect_family(dialect));
  add_vffi_party(platform, id, dialect);
  id.mode = INTERPRETER_MODE;
  add_vffi_party(platform, id, dialect);
}

static bool has_differing_profiles(enum vffi_abi abi) {
  const struct profile *newest = &vf_profiles[vf_profile_count - 1];
  profile_set equivalent = vf_get_equivalent_profiles(newest, abi);
  for (const struct profile *profile = vf_profiles; profile < newest; profile++)
    if (profile->abis & 1U << abi && !(equivalent & get_profile_bit(profile)))
      return true;
  return false;
}

static const struct profile *get_party_profile(const struct party *party) {
  return party->compiler ? party->compiler->profile : nullptr;
}

/* Adds the vffi parties for the first modelled compiler of `family`. Returns get_profile_bit of its profile, or 0. */
static profile_set add_family_parties(struct toolchain_registry *registry, struct platform *platform,
                                      enum vffi_dialect family) {
  for (size_t i = 0; i < platform->party_count; i++) {
    const struct profile *profile = get_party_profile(&platform->parties[i]);
    if (profile && profile->family == family) {
      add_jit_and_interpreter_parties(platform, get_profile_dialect(profile));
      return get_profile_bit(profile);
    }
  }
  add_jit_and_interpreter_parties(platform, family);
  add_skip_message(registry, "cannot test %s on %s: the run has no %s with a profile to be its oracle",
                   get_party_name(get_vffi_id(family)), platform->target->name, get_family_name(family));
  return 0;
}

void add_vffi_parties(struct toolchain_registry *registry, struct platform *platform) {
  size_t compiler_party_count = platform->party_count;
  size_t capacity = MAX_PARTIES - (ABIFUZZ_MAX_WAYS * registry->options.libraries->len);
  add_jit_and_interpreter_parties(platform, VFFI_DIALECT_COMMON);
  if (!has_differing_profiles(platform->target->abi))
    return;
  profile_set covered = platform->target->triple ? 0 : add_family_parties(registry, platform, VFFI_DIALECT_GCC);
  covered |= add_family_parties(registry, platform, VFFI_DIALECT_CLANG);
  for (size_t i = 0; i < compiler_party_count; i++) {
    const struct profile *profile = get_party_profile(&platform->parties[i]);
    if (!profile || covered & get_profile_bit(profile))
      continue;
    covered |= get_profile_bit(profile);
    struct party_id id = get_vffi_id(profile->family);
    g_autofree char *version = g_strdup_printf("%s-%u", id.version, profile->major_version);
    id.version = g_intern_string(version);
    if (platform->party_count < capacity)
      add_vffi_party(platform, id, get_profile_dialect(profile))->is_implied = true;
    else
      add_skip_message(registry, "cannot test %s on %s: a run has at most %d parties", get_party_name(id),
                       platform->target->name, MAX_PARTIES);
  }
}

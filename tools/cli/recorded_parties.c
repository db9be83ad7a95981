#include "tools/cli/recorded_parties.h"

#include <string.h>

/* The number of compilers that fit in MAX_PARTIES at all five optimization levels, with vffi and one --ffi library. */
constexpr size_t MAX_RECORDED_COMPILERS = (MAX_PARTIES - MAX_VFFI_PARTIES - ABIFUZZ_MAX_WAYS) / 5;

GPtrArray *apply_recorded_parties(struct options *options, const GPtrArray *names, GError **error) {
  struct toolchain_options *toolchains = &options->toolchains;
  bool has_cc_option = toolchains->compilers->len;
  bool has_opt_option = toolchains->optimization_levels->len;
  bool has_ffi_option = options->ffi_requests->len;
  g_autoptr(GPtrArray) required_names = create_string_list();
  toolchains->with_vffi &= has_ffi_option;
  FOR_EACH_POINTER (const char, name, names) {
    struct party_id id = parse_party_id(name);
    const char *request = get_compiler_request(id);
    bool is_compiler = id.kind == PARTY_COMPILED && is_optimization_level(id.mode);
    if (!has_opt_option && is_compiler)
      append_unique_string(toolchains->optimization_levels, id.mode);
    if (!has_cc_option && request && toolchains->compilers->len < MAX_RECORDED_COMPILERS)
      append_unique_string(toolchains->compilers, request);
    if (!has_ffi_option && id.version && strcmp(id.product, "libffi") == 0)
      append_unique_string(toolchains->libraries, "libffi");
    toolchains->with_vffi |= !has_ffi_option && id.kind == PARTY_VFFI;
    if (!request && id.kind != PARTY_VFFI && !(is_compiler ? has_cc_option : has_ffi_option))
      append_string(required_names, get_party_name(id));
  }
  return validate_party_count(toolchains, error) ? g_steal_pointer(&required_names) : nullptr;
}

static bool has_party(const struct platform_choice *choices, const char *name) {
  for (size_t i = 0; i < TARGET_COUNT; i++)
    FOR_EACH_PARTY (party, &choices[i])
      if (strcmp(party->name, name) == 0)
        return true;
  return false;
}

void require_recorded_parties(struct job *job, const GPtrArray *names,
                              const struct platform_choice choices[TARGET_COUNT]) {
  FOR_EACH_POINTER (const char, name, names)
    if (!has_party(choices, name))
      cancel_run(job->context->cancellation,
                 "the finding requires the party '%.100s'. A case file cannot select a command: specify each compiler "
                 "with --cc and each library with --ffi",
                 name);
}

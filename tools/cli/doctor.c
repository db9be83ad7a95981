/* The `doctor` command: lists the installed toolchains, and makes one test call on each platform. */
#include <jansson.h>
#include <xxhash.h>

#include "oracles/executor/executor.h"
#include "oracles/toolchains/discovery.h"
#include "tools/cli/platform_selection.h"

static bool can_execute_call(struct job *job, const struct platform *platform) {
  g_autoptr(owned_test_case) test_case = create_test_case_from_text(platform, "long f(long, double);");
  execute_test_cases(job->context, &test_case, 1, nullptr);
  return test_case->result.is_complete && was_signature_called(test_case) && !test_case->result.failures->len;
}

/* Makes a test call on each platform in `choices`. Returns the results as a list of struct doctor_platform. */
static GPtrArray *test_platforms(struct job *job, const struct platform_choice *choices) {
  GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
  for (const struct platform_choice *choice = choices; choice < choices + TARGET_COUNT; choice++) {
    for (size_t i = 0; i < choice->count; i++) {
      const struct platform *platform = choice->platforms[i];
      struct doctor_platform record = {platform->target->name, platform->level->name,
                                       platform->is_emulated ? get_string(platform->emulator_command, 0) : nullptr,
                                       can_execute_call(job, platform)};
      g_ptr_array_add(records, g_memdup2(&record, sizeof record));
    }
  }
  return records;
}

/* Returns a struct doctor_compiler for each compiler of each target in `registry`. */
static GPtrArray *list_compilers(const struct toolchain_registry *registry) {
  GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
  for (size_t t = 0; t < TARGET_COUNT; t++) {
    for (size_t i = 0; i < registry->toolchains[t].compiler_count; i++) {
      const struct compiler *compiler = &registry->toolchains[t].compilers[i];
      if (!compiler->name)
        continue;
      struct doctor_compiler record = {targets[t].name, compiler->name, compiler->version,
                                       get_string(compiler->program, 0), compiler->profile != nullptr};
      g_ptr_array_add(records, g_memdup2(&record, sizeof record));
    }
  }
  return records;
}

/* Appends an installation hint to `suggestions` if `target_name` lacks a modelled compiler version of `family`. */
static void suggest_missing_versions(GPtrArray *suggestions, struct compiler_catalog *catalog, const char *target_name,
                                     enum vffi_dialect family) {
  const struct target *target = find_target(target_name);
  g_autoptr(GPtrArray) versions = create_string_list();
  for (const struct profile *profile = vf_profiles; profile < vf_profiles + vf_profile_count; profile++)
    if (profile->family == family && !find_compiler_version(catalog, target, family, profile->major_version))
      append_formatted_string(versions, "%u", profile->major_version);
  g_autofree char *list = join_strings(versions, ", ");
  if (versions->len && family == VFFI_DIALECT_CLANG)
    append_formatted_string(suggestions, "Clang %s: the package clang-N of Debian or conda-forge", list);
  else if (versions->len)
    append_formatted_string(suggestions, "GCC %s for %s: conda-forge's gcc_impl_linux-%s has some of them%s", list,
                            target->architecture, target->abi == VFFI_X86_64_SYSV ? "64" : target->architecture,
                            is_host_target(target) ? "" : "; with micromamba on PATH, tools/setup installs the newest");
}

/* Whether no compiler or target is missing. An ISA level that the CPU and QEMU lack is ignored: no package adds it. */
static bool has_all_toolchains(const struct toolchain_registry *registry, const struct platform_choice *choices) {
  for (size_t t = 0; t < TARGET_COUNT; t++) {
    for (size_t i = 0; i < registry->toolchains[t].compiler_count; i++) {
      const struct compiler *compiler = &registry->toolchains[t].compilers[i];
      bool is_missing_default = !compiler->name && !registry->options.compilers->len;
      if (!compiler->lacks_abi && (!choices[t].count || is_missing_default))
        return false;
    }
  }
  return true;
}

bool execute_doctor(struct options *options, enum exit_status *status, GError **error) {
  g_autoptr(owned_job) job = create_job(options, nullptr, error);
  if (!job)
    return false;
  struct platform_choice choices[TARGET_COUNT];
  select_platforms(job, nullptr, choices);
  require_requested_parties(job);
  g_autoptr(GPtrArray) platforms = test_platforms(job, choices);
  const char *failure = get_cancellation_reason(job->context->cancellation);
  bool is_ready = !failure && !job->has_unmet_request && has_all_toolchains(job->registry, choices);
  FOR_EACH_POINTER (const struct doctor_platform, platform, platforms)
    is_ready &= platform->is_working;

  g_autoptr(GPtrArray) compilers = list_compilers(job->registry);
  g_autoptr(GPtrArray) clang_names = create_string_list();
  list_clang_names(clang_names);
  g_autoptr(GPtrArray) suggestions = create_string_list();
  if (!options->toolchains.compilers->len) {
    suggest_missing_versions(suggestions, job->registry->catalog, "x86_64-sysv", VFFI_DIALECT_GCC);
    suggest_missing_versions(suggestions, job->registry->catalog, "aarch64-aapcs64", VFFI_DIALECT_GCC);
    suggest_missing_versions(suggestions, job->registry->catalog, "x86_64-sysv", VFFI_DIALECT_CLANG);
  }
  unsigned xxhash = XXH_versionNumber();
  g_autofree char *xxhash_version = g_strdup_printf("%u.%u.%u", xxhash / 10000, xxhash / 100 % 100, xxhash % 100);
  options->format->write_doctor(stdout, &(struct doctor_report){.format_version = REPORT_FORMAT_VERSION,
                                                                .is_ready = is_ready,
                                                                .failure = failure,
                                                                .compilers = compilers,
                                                                .platforms = platforms,
                                                                .libraries = {jansson_version_str(), xxhash_version},
                                                                .clangs = clang_names,
                                                                .omissions = job->registry->skip_messages,
                                                                .suggestions = suggestions});
  if (!is_ready && options->format == &text_format)
    puts("On Debian 12, install the packages named above; in a checkout, tools/setup does that.");
  *status = is_ready ? EXIT_STATUS_CLEAN : EXIT_STATUS_INCOMPLETE;
  return !failure || set_error(error, "%s", failure);
}

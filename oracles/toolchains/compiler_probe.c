/* Locates a requested compiler and determines its family, version and profile for one target. */
#include "oracles/toolchains/probes.h"

/* A compiler's family is the first whose version_macros[0] it defines. Clang, which has __GNUC__, precedes GCC. */
static const struct compiler_family {
  const char *name;
  const char *version_macros[3];
  enum vffi_dialect dialect;
} families[] = {
    {.name = "tcc", .version_macros = {"__TINYC__"}},
    {"clang", {"__clang_major__", "__clang_minor__", "__clang_patchlevel__"}, VFFI_DIALECT_CLANG},
    {"gcc", {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"}, VFFI_DIALECT_GCC},
    {.name = "cc", .version_macros = {"__STDC_HOSTED__"}},
};
static const struct compiler_family *const tcc_family = &families[0];

/* Returns the family that a `name` such as "gcc-12" selects, or VFFI_DIALECT_COMMON for any other command. */
static enum vffi_dialect get_requested_family(const char *name) {
  if (g_regex_match_simple("^(gcc(-[0-9]+)?|" NEWEST_GCC ")\\z", name, G_REGEX_RAW, 0))
    return VFFI_DIALECT_GCC;
  bool is_clang = g_regex_match_simple("^(clang(-[0-9]+)?|" NEWEST_CLANG ")\\z", name, G_REGEX_RAW, 0);
  return is_clang ? VFFI_DIALECT_CLANG : VFFI_DIALECT_COMMON;
}

static char *find_compiler(struct compiler_catalog *catalog, const struct target *target, const char *name) {
  enum vffi_dialect family = get_requested_family(name);
  if (g_str_equal(name, NEWEST_GCC) || g_str_equal(name, NEWEST_CLANG))
    return g_strdup(find_compiler_version(catalog, target, family, NEWEST_VERSION));
  char *path = family == VFFI_DIALECT_GCC ? find_gcc(target, name) : find_program(name);
  if (path || !family)
    return path;
  const char *dash = strchr(name, '-');
  long major_version = dash ? strtol(dash + 1, nullptr, 10) : NEWEST_VERSION;
  return dash && !major_version ? nullptr : g_strdup(find_compiler_version(catalog, target, family, major_version));
}

static bool has_architecture_macro(const char *macros, const struct target *target) {
  g_autofree char *name = g_strdup_printf("__%s__", target->architecture);
  return get_macro_value(macros, name) >= 0;
}

static void add_target_flag(struct compiler *compiler, const struct target *target) {
  if (target->triple)
    append_formatted_string(compiler->program, "--target=%s", target->triple);
  else
    append_formatted_string(compiler->program, "--target=%s-linux-gnu", target->architecture);
}

/* Returns the path of libtcc1.a, which defines functions that tcc's code calls, such as __va_arg; or nullptr. */
static char *find_tcc_runtime(const struct compiler *compiler, struct run_context *context) {
  static constexpr char LABEL[] = "install: ";
  g_auto(process_result) process = query_compiler(compiler, context, (const char *[]){"-print-search-dirs", nullptr});
  const char *directory = strstr(process.output, LABEL);
  if (!directory)
    return nullptr;
  directory += strlen(LABEL);
  return g_strdup_printf("%.*s/libtcc1.a", (int)strcspn(directory, "\n"), directory);
}

static char *format_version(const struct compiler_family *family, const char *macros) {
  long major = get_macro_value(macros, family->version_macros[0]);
  if (family->dialect)
    return g_strdup_printf("%ld.%ld.%ld", major, get_macro_value(macros, family->version_macros[1]),
                           get_macro_value(macros, family->version_macros[2]));
  return family == tcc_family ? g_strdup_printf("%ld.%ld.%ld", major / 10000, major / 100 % 100, major % 100)
                              : g_strdup("0");
}

/* The first of `flags` that may change the ABI, or nullptr. */
static const char *find_abi_flag(const GPtrArray *flags) {
  /* Matches ABI-neutral options (paths, diagnostics, debug information, -std) and any option's separate argument. */
  static constexpr char NEUTRAL[] = "^(-[BDIUWgw]|--sysroot|--gcc-|-fdiagnostics-|-isystem|-pipe|-std=|[^-@])";
  FOR_EACH_POINTER (const char, flag, flags)
    if (!g_regex_match_simple(NEUTRAL, flag, G_REGEX_RAW, 0))
      return flag;
  return nullptr;
}

static void assign_profile(struct compiler *compiler) {
  static constexpr char CONSEQUENCE[] = "so it is an oracle for vffi only if no modelled compiler is available";
  const char *abi_flag = find_abi_flag(compiler->flags);
  const struct profile *newest = get_last_profile(vf_get_dialect_profiles(compiler->dialect));
  profile_set matching = vf_get_dialect_profiles(VFFI_DIALECT_VERSION(compiler->dialect, compiler->major_version));
  if (!compiler->dialect || (!matching && compiler->major_version < newest->major_version)) {
    compiler->profile_note = g_strdup_printf("%s has no profile, %s", compiler->name, CONSEQUENCE);
  } else if (abi_flag) {
    compiler->profile_note =
        g_strdup_printf("%s has no profile, since %s may change the ABI, %s", compiler->name, abi_flag, CONSEQUENCE);
  } else if (matching) {
    compiler->profile = get_first_profile(matching);
  } else {
    compiler->profile = newest;
    compiler->profile_note = g_strdup_printf("%s is newer than any profile, and is checked against that of %s %u",
                                             compiler->name, get_family_name(newest->family), newest->major_version);
  }
}

static void set_unsupported_abi_error(struct compiler *compiler, const char *family_name, const struct target *target) {
  compiler->error_message = g_strdup_printf("%s does not support the ABI of %s", family_name, target->name);
  compiler->lacks_abi = true;
}

static void identify_compiler(struct compiler *compiler, struct run_context *context, const struct target *target,
                              const char *macros) {
  const struct compiler_family *family = families;
  while (family < families + G_N_ELEMENTS(families) - 1 && get_macro_value(macros, family->version_macros[0]) < 0)
    family++;
  if ((target->triple && family->dialect != VFFI_DIALECT_CLANG) || (target->prelude && !family->dialect)) {
    set_unsupported_abi_error(compiler, family->name, target);
    return;
  }
  compiler->dialect = family->dialect;
  compiler->family = family->name;
  compiler->major_version = get_macro_value(macros, family->version_macros[0]);
  compiler->default_vector_size =
      16 << ((get_macro_value(macros, "__AVX__") > 0) + (get_macro_value(macros, "__AVX512F__") > 0));
  compiler->has_default_sanitizer = get_macro_value(macros, "undefined_behavior_sanitizer") > 0;
  compiler->features = detect_features(compiler, context, macros) & ~target->unsupported_features;
  compiler->version = format_version(family, macros);
  compiler->runtime_archive = family == tcc_family ? find_tcc_runtime(compiler, context) : nullptr;
  g_autofree char *major_version = g_strdup_printf("%ld", compiler->major_version);
  g_autofree char *flags = join_strings(compiler->flags, " ");
  compiler->id = (struct party_id){.kind = PARTY_COMPILED,
                                   .product = family->name,
                                   .version = family->dialect ? g_intern_string(major_version) : nullptr,
                                   .flags = *flags ? g_intern_string(flags) : nullptr};
  compiler->name = get_party_name(compiler->id);
  assign_profile(compiler);
}

/* Identifies `compiler` from its predefined macros, or sets its `error_message`. Clang gets --target if `target` is not
 * its default. `is_named_clang` means that the --cc name identifies Clang, so the first query can have that flag. */
static void probe_program(struct compiler *compiler, struct run_context *context, const struct target *target,
                          bool is_named_clang) {
  if (is_named_clang && (target->triple || !is_host_target(target)))
    add_target_flag(compiler, target);
  g_auto(process_result) process = query_macros(compiler, context);
  if (!is_named_clang && has_process_succeeded(&process) && get_macro_value(process.output, "__clang__") >= 0 &&
      (target->triple || !has_architecture_macro(process.output, target))) {
    clear_process_result(&process);
    add_target_flag(compiler, target);
    process = query_macros(compiler, context);
  }
  const char *path = get_string(compiler->program, 0);
  if (!has_process_succeeded(&process) || get_macro_value(process.output, "__STDC_HOSTED__") < 0) {
    g_autofree char *cause = describe_process_result(&process);
    compiler->error_message = g_strdup_printf(
        "%s failed the preprocessor probe; expected -E to succeed and define __STDC_HOSTED__: %s", path, cause);
    compiler->is_broken = true;
  } else if (!has_architecture_macro(process.output, target)) {
    compiler->error_message = g_strdup_printf("%s does not build for %s", path, target->architecture);
  } else {
    identify_compiler(compiler, context, target, process.output);
  }
}

static char *describe_missing_compiler(const struct target *target, const char *name) {
  if (g_str_equal(name, NEWEST_GCC))
    name = "gcc";
  if (get_requested_family(name) == VFFI_DIALECT_GCC && !is_host_target(target))
    return g_strdup_printf("%s-linux-gnu-%s is not installed (Debian: %s)", target->architecture, name,
                           target->debian_packages);
  if (g_str_equal(name, NEWEST_CLANG))
    return g_strdup("no Clang is installed (Debian: clang-22)");
  return g_strdup_printf("%s is not installed", name);
}

void probe_compiler(struct compiler *compiler, const struct toolchain_registry *registry, const struct target *target,
                    const char *request) {
  *compiler = (struct compiler){.program = create_string_list(), .flags = create_string_list()};
  g_autoptr(GPtrArray) tokens = create_string_list();
  g_autofree char *literal_path = find_program(request); /* a path may contain spaces */
  append_tokens(tokens, request, literal_path ? "" : " \t\r\n");
  const char *name = tokens->len ? get_string(tokens, 0) : "";
  if (target->triple && get_requested_family(name) == VFFI_DIALECT_GCC) {
    set_unsupported_abi_error(compiler, "gcc", target);
    return;
  }
  char *path = find_compiler(registry->catalog, target, name);
  if (!path) {
    compiler->error_message = describe_missing_compiler(target, name);
    return;
  }
  g_ptr_array_add(compiler->program, path);
  /* Tokens before the first flag, as in "ccache gcc", are part of the program. */
  for (size_t i = 1; i < tokens->len; i++) {
    const char *token = get_string(tokens, i);
    append_string(compiler->flags->len || *token == '-' ? compiler->flags : compiler->program, token);
  }
  probe_program(compiler, registry->context, target, get_requested_family(name) == VFFI_DIALECT_CLANG);
}

void clear_compiler(struct compiler *compiler) {
  g_clear_pointer(&compiler->program, g_ptr_array_unref);
  g_clear_pointer(&compiler->flags, g_ptr_array_unref);
  g_free(compiler->version);
  g_free(compiler->runtime_archive);
  g_free(compiler->identity);
  g_free(compiler->error_message);
  g_free(compiler->profile_note);
}

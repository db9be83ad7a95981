#include "oracles/toolchains/registry.h"

#include <unistd.h>

#include "oracles/toolchains/probes.h"

struct toolchain_options create_toolchain_options(const char *data_directory) {
  return (struct toolchain_options){.compilers = create_string_list(),
                                    .optimization_levels = create_string_list(),
                                    .libraries = create_string_list(),
                                    .data_directory = data_directory};
}

void clear_toolchain_options(struct toolchain_options *options) {
  g_clear_pointer(&options->compilers, g_ptr_array_unref);
  g_clear_pointer(&options->optimization_levels, g_ptr_array_unref);
  g_clear_pointer(&options->libraries, g_ptr_array_unref);
}

struct toolchain_registry *create_toolchain_registry(struct run_context *context,
                                                     const struct toolchain_options *options) {
  struct toolchain_registry *registry = g_new0(struct toolchain_registry, 1);
  registry->context = context;
  registry->catalog = create_compiler_catalog(context->pool);
  registry->skip_messages = create_string_list();
  registry->options = *options;
  registry->options.compilers = copy_string_list(options->compilers);
  registry->options.optimization_levels = copy_string_list(options->optimization_levels);
  registry->options.libraries = copy_string_list(options->libraries);
  if (!options->optimization_levels->len)
    APPEND_STRINGS(registry->options.optimization_levels, "O0", "O2");
  return registry;
}

void free_toolchain_registry(struct toolchain_registry *registry) {
  for (size_t target_index = 0; target_index < TARGET_COUNT; target_index++) {
    struct target_toolchains *toolchains = &registry->toolchains[target_index];
    for (size_t i = 0; i < toolchains->compiler_count; i++)
      clear_compiler(&toolchains->compilers[i]);
    for (size_t i = 0; i < toolchains->library_count; i++)
      clear_library(&toolchains->libraries[i]);
    for (size_t i = 0; i < MAX_ISA_LEVELS; i++)
      g_clear_pointer(&toolchains->platforms[i], free_platform);
  }
  clear_toolchain_options(&registry->options);
  free_compiler_catalog(registry->catalog);
  g_ptr_array_unref(registry->skip_messages);
  g_free(registry);
}

void add_skip_message(struct toolchain_registry *registry, const char *format, ...) {
  g_autofree char *message = FORMAT_ARGUMENTS(format);
  append_unique_string(registry->skip_messages, message);
}

struct probe_task {
  struct toolchain_registry *registry;
  const struct target *target;
};

static void probe_requested_compiler(void *context, size_t index) {
  static const char *const default_requests[] = {NEWEST_GCC, NEWEST_CLANG};
  const struct probe_task *task = context;
  struct toolchain_registry *registry = task->registry;
  const GPtrArray *requests = registry->options.compilers;
  struct compiler *compiler = &registry->toolchains[task->target - targets].compilers[index];
  probe_compiler(compiler, registry, task->target,
                 requests->len ? get_string(requests, index) : default_requests[index]);
  if (compiler->name && registry->options.cache.directory)
    compiler->identity = compute_compiler_identity(compiler, registry->context);
}

static void disambiguate_compiler_name(struct compiler *compilers, size_t index) {
  for (size_t i = 0; i < index; i++)
    if (g_strcmp0(compilers[i].name, compilers[index].name) == 0)
      compilers[index].id.ordinal = index + 1;
  compilers[index].name = get_party_name(compilers[index].id);
}

static void probe_compilers(struct toolchain_registry *registry, const struct target *target) {
  struct target_toolchains *toolchains = &registry->toolchains[target - targets];
  size_t request_count = registry->options.compilers->len;
  toolchains->compiler_count = request_count ? request_count : 2;
  run_parallel_tasks(registry->context->pool, toolchains->compiler_count, probe_requested_compiler,
                     &(struct probe_task){registry, target});
  for (size_t i = 0; i < toolchains->compiler_count; i++) {
    const struct compiler *compiler = &toolchains->compilers[i];
    if (compiler->name)
      disambiguate_compiler_name(toolchains->compilers, i);
    else if (compiler->error_message && (request_count || !compiler->lacks_abi))
      add_skip_message(registry, "cannot use a compiler for %s: %s", target->name, compiler->error_message);
    if (compiler->is_broken && !request_count)
      cancel_run(registry->context->cancellation, "%s", compiler->error_message);
  }
}

static bool validate_request(const struct toolchain_registry *registry, bool is_library, size_t index, GError **error) {
  const char *first_message = nullptr;
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    const struct target_toolchains *toolchains = &registry->toolchains[i];
    if (is_library ? toolchains->libraries[index].product : toolchains->compilers[index].name)
      return true;
    if (!first_message)
      first_message =
          is_library ? toolchains->libraries[index].error_message : toolchains->compilers[index].error_message;
  }
  const char *request = get_string(is_library ? registry->options.libraries : registry->options.compilers, index);
  return !first_message || set_error(error, "%s '%s' supports none of the targets: %s", is_library ? "--ffi" : "--cc",
                                     request, first_message);
}

bool validate_requested_parties(const struct toolchain_registry *registry, GError **error) {
  bool is_valid = true;
  for (size_t i = 0; is_valid && i < registry->options.compilers->len; i++)
    is_valid = validate_request(registry, false, i, error);
  for (size_t i = 0; is_valid && i < registry->options.libraries->len; i++)
    is_valid = validate_request(registry, true, i, error);
  return is_valid;
}

static void add_compiler_parties(const struct toolchain_registry *registry, struct platform *platform) {
  const struct target_toolchains *toolchains = &registry->toolchains[platform->target - targets];
  const GPtrArray *levels = registry->options.optimization_levels;
  unsigned available_features = 0;
  for (size_t i = 0; i < toolchains->compiler_count; i++) {
    available_features |= toolchains->compilers[i].features;
    for (size_t k = 0; toolchains->compilers[i].name && k < levels->len; k++)
      add_compiler_party(platform, &toolchains->compilers[i], get_string(levels, k));
  }
  platform->missing_features = get_unsupported_features(platform->target, platform->level) |
                               (platform->target->optional_features & ~available_features);
}

static bool is_duplicate_library(const struct library *libraries, size_t index) {
  for (size_t i = 0; i < index; i++)
    if (g_strcmp0(libraries[i].product, libraries[index].product) == 0 &&
        g_strcmp0(libraries[i].version, libraries[index].version) == 0)
      return true;
  return false;
}

/* Adds a party for each call mode of each --ffi libffi or plugin. Fails if none is usable and `with_vffi` is false. */
static bool add_library_parties(struct toolchain_registry *registry, struct platform *platform, GError **error) {
  struct target_toolchains *toolchains = &registry->toolchains[platform->target - targets];
  const GPtrArray *requests = registry->options.libraries;
  size_t initial_party_count = platform->party_count;
  for (size_t i = 0; i < requests->len; i++) {
    struct library *library = &toolchains->libraries[i];
    if (i == toolchains->library_count) { /* probe each library only for the target's first platform */
      probe_library(library, registry->context, platform, get_string(requests, i));
      toolchains->library_count++;
    }
    if (library->error_message)
      add_skip_message(registry, "cannot use --ffi %s for %s: %s", get_string(requests, i), platform->target->name,
                       library->error_message);
    for (size_t mode = 0; mode < library->call_modes->len; mode++)
      add_library_party(platform, library, i, mode, is_duplicate_library(toolchains->libraries, i) ? i + 1 : 0);
  }
  return !requests->len || registry->options.with_vffi || platform->party_count > initial_party_count ||
         set_error(error, "%s: no --ffi library supports this target", platform->target->name);
}

static bool configure_linker_and_runner(const struct toolchain_registry *registry, struct platform *platform,
                                        GError **error) {
  char *gcc_path = find_gcc(platform->target, "gcc");
  if (gcc_path)
    g_ptr_array_add(platform->linker_command, gcc_path);
  else
    append_string_list(platform->linker_command, platform->parties[0].compiler->program);
  if (!vffi_host_runs(get_engine_target(platform)) && !configure_emulator(registry->context, platform, error))
    return false;
  platform->runner_path =
      g_strdup_printf("%s/oracles/runner/runner-%s", registry->options.data_directory, platform->target->architecture);
  return access(platform->runner_path, X_OK) == 0 ||
         set_system_error(error, "cannot execute the runner %s", platform->runner_path);
}

/* Adds the parties and commands of `platform`. `*error` names the ISA level only if other levels may be usable. */
static bool configure_platform(struct toolchain_registry *registry, struct platform *platform, GError **error) {
  platform->cache = registry->options.cache;
  add_compiler_parties(registry, platform);
  if (!platform->party_count)
    return set_error(error, "%s: no compiler supports this target", platform->target->name);
  if (registry->options.with_vffi)
    add_vffi_parties(registry, platform);
  if (configure_linker_and_runner(registry, platform, error))
    return add_library_parties(registry, platform, error);
  g_prefix_error(error, "%s %s: ", platform->target->name, platform->level->name);
  return false;
}

const struct platform *get_platform(struct toolchain_registry *registry, const struct target *target,
                                    const struct isa_level *level) {
  struct target_toolchains *toolchains = &registry->toolchains[target - targets];
  size_t index = level - target->levels;
  if (!toolchains->compiler_count)
    probe_compilers(registry, target);
  if (toolchains->platforms[index] || toolchains->is_unavailable[index] ||
      is_cancelled(registry->context->cancellation))
    return toolchains->platforms[index];
  g_autoptr(owned_platform) platform = create_platform(target, level);
  g_autoptr(GError) error = nullptr;
  toolchains->is_unavailable[index] = !configure_platform(registry, platform, &error);
  if (error)
    add_skip_message(registry, "%s", error->message);
  else
    toolchains->platforms[index] = g_steal_pointer(&platform);
  return toolchains->platforms[index];
}

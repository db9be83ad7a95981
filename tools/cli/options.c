#include "tools/cli/options.h"

#include <sched.h>
#include <stdlib.h>

#include "tools/cli/compile_database.h"

/* Returns the number of cores in the process's affinity mask, which g_get_num_processors ignores. */
static size_t count_usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

struct options create_options(const char *data_directory, const char *cache_directory) {
  struct options defaults = {.paths = create_string_list(),
                             .declarations = create_string_list(),
                             .cflags = create_string_list(),
                             .packages = create_string_list(),
                             .skip_patterns = create_string_list(),
                             .targets = create_string_list(),
                             .levels = create_string_list(),
                             .ffi_requests = create_string_list(),
                             .known_paths = create_string_list(),
                             .replay_paths = create_string_list(),
                             .toolchains = create_toolchain_options(data_directory),
                             .format = &text_format,
                             .job_count = count_usable_cores(),
                             .shard_count = 1,
                             .cache_size_mib = 512,
                             .seed = arc4random()};
  defaults.toolchains.with_vffi = true;
  defaults.toolchains.cache.directory = cache_directory;
  return defaults;
}

void clear_options(struct options *options) {
  GPtrArray *lists[] = {options->paths,    options->declarations, options->cflags,      options->targets,
                        options->levels,   options->ffi_requests, options->known_paths, options->replay_paths,
                        options->packages, options->skip_patterns};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    g_ptr_array_unref(lists[i]);
  g_clear_pointer(&options->compile_database, free_compile_database);
  clear_toolchain_options(&options->toolchains);
}

bool validate_party_count(const struct toolchain_options *toolchains, GError **error) {
  size_t limit = MAX_PARTIES - MAX_VFFI_PARTIES - ((size_t)ABIFUZZ_MAX_WAYS * toolchains->libraries->len);
  size_t level_count = toolchains->optimization_levels->len ? toolchains->optimization_levels->len : 2;
  size_t party_count = toolchains->compilers->len * level_count;
  if (party_count > limit)
    g_set_error(error, CLI_ERROR, CLI_ERROR_USAGE,
                "%u compilers (--cc) at %zu optimization levels (--opt) are %zu parties; expected at most %zu",
                toolchains->compilers->len, level_count, party_count, limit);
  return party_count <= limit;
}

bool is_optimization_level(const char *text) {
  return g_strv_contains((const char *const[]){"O0", "O1", "O2", "O3", "Os", nullptr}, text);
}

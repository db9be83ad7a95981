#include "oracles/toolchains/discovery.h"

#include <elf.h>
#include <stdlib.h>

static constexpr long MIN_NAMED_VERSION = 7;
static constexpr long MAX_NAMED_VERSION = 60;

struct installation {
  const char *path, *real_path; /* interned */
  long major_version;           /* 0 if the program does not report one */
};

struct compiler_catalog {
  struct process_pool *pool;
  GMutex lock;
  GHashTable *installations; /* from a command such as "aarch64-linux-gnu-gcc" to a constant GArray */
};

char *find_program(const char *name) {
  char *path = g_find_program_in_path(name);
  if (!path || !strchr(name, '/'))
    return path;
  g_free(path);
  return g_strdup(name);
}

unsigned read_elf_machine(const char *path) {
  Elf64_Ehdr header = {};
  FILE *file = fopen(path, "rbe");
  bool is_elf = file && fread(&header, sizeof header, 1, file) == 1 && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
  if (file)
    fclose(file);
  return is_elf ? header.e_machine : EM_NONE;
}

static char *get_gcc_command(const struct target *target, const char *name) {
  return is_host_target(target) ? g_strdup(name) : g_strdup_printf("%s-linux-gnu-%s", target->architecture, name);
}

char *find_gcc(const struct target *target, const char *name) {
  g_autofree char *command = get_gcc_command(target, name);
  return find_program(command);
}

/* Returns a new GArray with a struct installation for each `command`-N on PATH, newest first. */
static GArray *list_versioned_programs(const char *command) {
  GArray *installations = CREATE_ARRAY(struct installation);
  for (long version = MAX_NAMED_VERSION; version >= MIN_NAMED_VERSION; version--) {
    g_autofree char *name = g_strdup_printf("%s-%ld", command, version);
    g_autofree char *path = find_program(name);
    g_autofree char *real_path = path ? realpath(path, nullptr) : nullptr;
    if (path)
      APPEND(installations, (struct installation){g_intern_string(path), g_intern_string(real_path), version});
  }
  return installations;
}

static bool has_installation(const GArray *installations, const char *real_path) {
  FOR_EACH (const struct installation, installation, installations)
    if (g_strcmp0(installation->real_path, real_path) == 0)
      return true;
  return false;
}

static long query_major_version(struct process_pool *pool, const char *path) {
  g_autoptr(GPtrArray) command = create_string_list();
  APPEND_STRINGS(command, path, "-dumpversion");
  g_auto(process_result) process = run_process(pool, command, QUERY_TIMEOUT_SECONDS);
  return has_process_succeeded(&process) ? strtol(process.output, nullptr, 10) : 0;
}

/* Appends each `command` in `directories` to `installations`, since all conda environments use one compiler name. */
static void add_unversioned_programs(GArray *installations, struct process_pool *pool, const GPtrArray *directories,
                                     const char *command) {
  FOR_EACH_POINTER (const char, directory, directories) {
    g_autofree char *candidate = g_strconcat(directory, "/", command, nullptr);
    g_autofree char *path = find_program(candidate);
    g_autofree char *real_path = path ? realpath(path, nullptr) : nullptr;
    if (real_path && !has_installation(installations, real_path))
      APPEND(installations,
             (struct installation){g_intern_string(path), g_intern_string(real_path), query_major_version(pool, path)});
  }
}

static GArray *list_installations(struct process_pool *pool, const struct target *target, enum vffi_dialect family,
                                  const char *command) {
  g_autoptr(GPtrArray) directories = create_string_list();
  append_tokens(directories, g_getenv("PATH") ? g_getenv("PATH") : "/usr/bin:/bin", ":");
  GArray *installations = list_versioned_programs(command);
  add_unversioned_programs(installations, pool, directories, command);
  if (family == VFFI_DIALECT_GCC) {
    append_formatted_string(directories, "%s/abifuzz/toolchains/%s/bin", g_get_user_data_dir(), target->architecture);
    g_autofree char *conda_command = g_strdup_printf("%s-conda-linux-gnu-gcc", target->architecture);
    add_unversioned_programs(installations, pool, directories, conda_command);
  }
  return installations;
}

struct compiler_catalog *create_compiler_catalog(struct process_pool *pool) {
  struct compiler_catalog *catalog = g_new0(struct compiler_catalog, 1);
  catalog->pool = pool;
  g_mutex_init(&catalog->lock);
  catalog->installations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  return catalog;
}

void free_compiler_catalog(struct compiler_catalog *catalog) {
  g_mutex_clear(&catalog->lock);
  g_hash_table_unref(catalog->installations);
  g_free(catalog);
}

const char *find_compiler_version(struct compiler_catalog *catalog, const struct target *target,
                                  enum vffi_dialect family, long major_version) {
  g_autofree char *command = family == VFFI_DIALECT_GCC ? get_gcc_command(target, "gcc") : g_strdup("clang");
  g_mutex_lock(&catalog->lock);
  if (!g_hash_table_contains(catalog->installations, command))
    g_hash_table_insert(catalog->installations, g_strdup(command),
                        list_installations(catalog->pool, target, family, command));
  const GArray *installations = g_hash_table_lookup(catalog->installations, command);
  g_mutex_unlock(&catalog->lock);
  const struct installation *best = nullptr;
  FOR_EACH (const struct installation, installation, installations)
    if ((major_version == NEWEST_VERSION || installation->major_version == major_version) &&
        (!best || installation->major_version > best->major_version))
      best = installation;
  return best ? best->path : nullptr;
}

void list_clang_names(GPtrArray *names) {
  g_autoptr(GArray) installations = list_versioned_programs("clang");
  FOR_EACH (const struct installation, installation, installations)
    append_formatted_string(names, "clang-%ld", installation->major_version);
  g_autofree char *path = find_program("clang");
  if (path)
    append_string(names, "clang");
}

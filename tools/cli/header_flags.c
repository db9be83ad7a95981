#include "tools/cli/header_flags.h"

#include "tools/cli/compile_database.h"
#include "tools/cli/flag_filter.h"

/* `prefix` and `flags` contain text from input files, so control characters are replaced. */
static void print_flag_note(const char *prefix, const GPtrArray *flags) {
  g_autofree char *joined = join_strings(flags, " ");
  g_autofree char *note = g_strconcat(prefix, flags->len ? joined : "(none)", nullptr);
  const char *printable = nullptr;
  set_report_text(&printable, note);
  fprintf(stderr, "abifuzz: %s\n", printable);
  set_report_text(&printable, nullptr);
}

static void print_ignored_flags(const char *source_name, const GPtrArray *ignored_flags) {
  g_autofree char *prefix = g_strdup_printf("%s: ignoring flags that are specific to a target or compiler; "
                                            "use --isa or --cc for them: ",
                                            source_name);
  if (ignored_flags->len)
    print_flag_note(prefix, ignored_flags);
}

/* run_process merges stderr into stdout, which would turn pkg-config's warnings into flags. */
static bool append_package_flags(GPtrArray *flags, const char *package, GError **error) {
  const char *program = has_text(g_getenv("PKG_CONFIG")) ? g_getenv("PKG_CONFIG") : "pkg-config";
  const char *argv[] = {program, "--cflags", "--", package, nullptr};
  g_autofree char *output = nullptr;
  g_autofree char *diagnostics = nullptr;
  g_autofree char *source_name = g_strconcat("--pkg-config ", package, nullptr);
  int wait_status = 0;
  if (!g_spawn_sync(nullptr, (char **)argv, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &output, &diagnostics,
                    &wait_status, error)) {
    g_prefix_error(error, "%s: ", source_name);
    return false;
  }
  if (wait_status)
    return set_error(error, "%s: '%s --cflags' failed: %s", source_name, program, g_strstrip(diagnostics)) ||
           classify_error(error, CLI_ERROR_INPUT);
  g_autoptr(GPtrArray) arguments = create_string_list();
  g_autoptr(GPtrArray) ignored_flags = create_string_list();
  if (!append_shell_words(arguments, output, error) || !filter_flags(arguments, ".", flags, ignored_flags, error)) {
    g_prefix_error(error, "%s: ", source_name);
    return classify_error(error, CLI_ERROR_INPUT);
  }
  print_ignored_flags(source_name, ignored_flags);
  return true;
}

bool load_header_flags(struct options *options, GError **error) {
  if (options->command == COMMAND_HELP) /* --help ends parsing, so the options are not validated */
    return true;
  g_autoptr(GPtrArray) flags = create_string_list();
  FOR_EACH_POINTER (const char, package, options->packages)
    if (!append_package_flags(flags, package, error))
      return false;
  append_string_list(flags, options->cflags);
  g_ptr_array_unref(options->cflags);
  options->cflags = g_steal_pointer(&flags);
  if (!options->compile_commands_path)
    return true;
  options->compile_database = load_compile_database(options->compile_commands_path, error);
  return options->compile_database || classify_error(error, CLI_ERROR_INPUT);
}

static bool append_database_flags(GPtrArray *flags, const struct compile_database *database, const char *header_path,
                                  GError **error) {
  const struct compile_entry *entry = find_closest_entry(database, header_path);
  g_autoptr(GPtrArray) arguments = create_entry_arguments(entry, error);
  g_autoptr(GPtrArray) ignored_flags = create_string_list();
  if (!arguments || !filter_flags(arguments, entry->directory, flags, ignored_flags, error)) {
    g_prefix_error(error, "%s: the entry for %s: ", database->path, entry->source_path);
    return classify_error(error, CLI_ERROR_INPUT);
  }
  g_autofree char *prefix =
      g_strdup_printf("%s: flags from the entry for %s in %s: ", header_path, entry->source_path, database->path);
  print_flag_note(prefix, flags);
  print_ignored_flags(header_path, ignored_flags);
  return true;
}

GPtrArray *create_header_flags(const struct options *options, const char *header_path, GError **error) {
  g_autoptr(GPtrArray) flags = create_string_list();
  if (options->compile_database && !append_database_flags(flags, options->compile_database, header_path, error))
    return nullptr;
  append_string_list(flags, options->cflags);
  return g_steal_pointer(&flags);
}

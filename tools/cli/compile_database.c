#include "tools/cli/compile_database.h"

#include <jansson.h>
#include <string.h>

#include "oracles/support/files.h"
#include "tools/cli/flag_filter.h"

constexpr size_t MAX_DATABASE_BYTES = 1 << 30;
constexpr size_t MAX_RESPONSE_FILE_BYTES = 1 << 22;
constexpr size_t MAX_RESPONSE_FILES = 64; /* for one entry; the limit also ends a cycle of response files */

/* The offset of the text after a UTF-8 byte order mark, or 0. */
static size_t get_bom_length(const char *text) {
  return g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
}

/* ---- Loading ---- */

static void clear_entry(void *element) {
  struct compile_entry *entry = element;
  g_free(entry->directory);
  g_free(entry->source_path);
  g_free(entry->command);
  g_ptr_array_unref(entry->arguments);
}

void free_compile_database(struct compile_database *database) {
  g_free(database->path);
  g_array_unref(database->entries);
  g_free(database);
}
typedef struct compile_database owned_database; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_database, free_compile_database)

static bool append_entry(GArray *entries, const json_t *json, const char *database_directory, GError **error) {
  const char *directory = json_string_value(json_object_get(json, "directory"));
  const char *file = json_string_value(json_object_get(json, "file"));
  const char *command = json_string_value(json_object_get(json, "command"));
  const json_t *arguments = json_object_get(json, "arguments");
  if (!json_is_object(json))
    return set_error(error, "expected an object");
  if (!directory || !file)
    return set_error(error, "'%s' is missing or is not a string", directory ? "file" : "directory");
  if (arguments ? !json_array_size(arguments) : !command)
    return set_error(error, "expected a non-empty 'arguments' array or a 'command' string");
  for (size_t i = 0; i < json_array_size(arguments); i++)
    if (!json_is_string(json_array_get(arguments, i)))
      return set_error(error, "'arguments[%zu]' is not a string", i);
  struct compile_entry entry = {.directory = resolve_relative_path(database_directory, directory),
                                .command = arguments ? nullptr : g_strdup(command),
                                .arguments = create_string_list()};
  entry.source_path = resolve_relative_path(entry.directory, file);
  for (size_t i = 0; i < json_array_size(arguments); i++)
    append_string(entry.arguments, json_string_value(json_array_get(arguments, i)));
  APPEND(entries, entry);
  return true;
}

static bool parse_entries(struct compile_database *database, GError **error) {
  size_t size = 0;
  g_autofree char *text = read_file(database->path, MAX_DATABASE_BYTES, &size, error);
  if (!text)
    return false;
  json_error_t syntax_error;
  json_auto_t *json = json_loadb(text + get_bom_length(text), size - get_bom_length(text), 0, &syntax_error);
  if (!json)
    return set_error(error, "%s:%d:%d: invalid JSON: %s", database->path, syntax_error.line, syntax_error.column,
                     syntax_error.text);
  if (!json_array_size(json))
    return set_error(error, "%s: expected a JSON array with at least one entry", database->path);
  /* A project often has a symbolic link to the database in its build directory. */
  g_autofree char *real_path = resolve_relative_path(".", database->path);
  g_autofree char *directory = g_path_get_dirname(real_path);
  for (size_t i = 0; i < json_array_size(json); i++) {
    if (!append_entry(database->entries, json_array_get(json, i), directory, error)) {
      g_prefix_error(error, "%s: the entry at index %zu: ", database->path, i);
      return false;
    }
  }
  return true;
}

static char *find_database_file(const char *path, GError **error) {
  static const char *const names[] = {"compile_commands.json", "build/compile_commands.json"};
  if (!g_file_test(path, G_FILE_TEST_IS_DIR))
    return g_strdup(path);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *file_path = g_build_filename(path, names[i], nullptr);
    if (g_file_test(file_path, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&file_path);
  }
  set_error(error, "%s: the directory contains neither %s nor %s", path, names[0], names[1]);
  return nullptr;
}

struct compile_database *load_compile_database(const char *path, GError **error) {
  g_autoptr(owned_database) database = g_new(struct compile_database, 1);
  *database = (struct compile_database){find_database_file(path, error), CREATE_ARRAY(struct compile_entry)};
  g_array_set_clear_func(database->entries, clear_entry);
  return database->path && parse_entries(database, error) ? g_steal_pointer(&database) : nullptr;
}

/* ---- Selecting an entry. All paths are absolute. ---- */

/* The slash before the last `component_count` components of `path`, or its first character if there are fewer. */
static const char *find_path_suffix(const char *path, size_t component_count) {
  const char *cursor = path + strlen(path);
  while (cursor > path && component_count)
    component_count -= *--cursor == '/';
  return cursor;
}

/* The length of `file_name` without its extension. */
static size_t get_stem_length(const char *file_name) {
  const char *dot = strrchr(file_name, '.');
  return dot ? (size_t)(dot - file_name) : strlen(file_name);
}

static size_t get_common_prefix_length(const char *first, const char *second) {
  size_t length = 0;
  while (first[length] && first[length] == second[length])
    length++;
  return length;
}

/* The criteria are clangd's. The source's stem scores 1 if it starts with the header's, and 2 if they are equal. Each
 * of the header's last two directory names scores 1 if it is among the source's last four. The rest of the header's
 * directory scores 1 if it contains the source. */
static size_t score_path_similarity(const char *header, const char *source) {
  const char *header_name = find_path_suffix(header, 1);
  const char *source_name = find_path_suffix(source, 1);
  size_t stem_length = get_stem_length(header_name);
  size_t score = 0;
  if (g_ascii_strncasecmp(header_name, source_name, stem_length) == 0)
    score += stem_length == get_stem_length(source_name) ? 2 : 1;
  const char *source_suffix = find_path_suffix(source, 5);
  for (size_t depth = 1; depth <= 2; depth++) {
    const char *start = find_path_suffix(header, depth + 1);
    size_t length = find_path_suffix(header, depth) - start; /* of the leading slash and the name */
    score += length && memmem(source_suffix, strlen(source_suffix), start, length + 1);
  }
  size_t prefix_length = find_path_suffix(header, 3) - header;
  return score + (prefix_length && get_common_prefix_length(header, source) > prefix_length);
}

const struct compile_entry *find_closest_entry(const struct compile_database *database, const char *header_path) {
  g_autofree char *header = resolve_relative_path(".", header_path);
  const struct compile_entry *best = nullptr;
  uint64_t best_rank = 0;
  FOR_EACH (const struct compile_entry, entry, database->entries) {
    const char *source = entry->source_path;
    if (g_str_equal(source, header))
      return entry;
    /* Ties in the score go to the longer common prefix, then to a C source, then to the earlier entry. */
    uint64_t rank = (score_path_similarity(header, source) << 32) | (get_common_prefix_length(header, source) << 1) |
                    g_str_has_suffix(source, ".c");
    if (!best || rank > best_rank) {
      best = entry;
      best_rank = rank;
    }
  }
  return best;
}

/* ---- Arguments ---- */

/* `*file_count` is the number of response files read for the entry so far. */
static bool append_expanded_argument(GPtrArray *arguments, const char *argument, const char *directory,
                                     size_t *file_count, GError **error) {
  if (argument[0] != '@') {
    append_string(arguments, argument);
    return true;
  }
  /* CMake writes a C++ module map only during the build, and the file has no flag that applies to C. */
  if (g_str_has_suffix(argument, ".modmap"))
    return true;
  if (++*file_count > MAX_RESPONSE_FILES)
    return set_error(error, "%s exceeds the limit of %zu response files; check for a file that includes itself",
                     argument, MAX_RESPONSE_FILES);
  g_autofree char *path = resolve_relative_path(directory, argument + 1);
  g_autofree char *text = read_file(path, MAX_RESPONSE_FILE_BYTES, nullptr, error);
  g_autoptr(GPtrArray) words = create_string_list();
  if (!text || !append_shell_words(words, text + get_bom_length(text), error)) {
    g_prefix_error(error, "response file %s: ", argument);
    return false;
  }
  FOR_EACH_POINTER (const char, word, words)
    if (!append_expanded_argument(arguments, word, directory, file_count, error))
      return false;
  return true;
}

GPtrArray *create_entry_arguments(const struct compile_entry *entry, GError **error) {
  g_autoptr(GPtrArray) words = copy_string_list(entry->arguments);
  if (entry->command && !append_shell_words(words, entry->command, error))
    return nullptr;
  g_autoptr(GPtrArray) arguments = create_string_list();
  size_t file_count = 0;
  for (size_t i = 1; i < words->len; i++)
    if (!append_expanded_argument(arguments, get_string(words, i), entry->directory, &file_count, error))
      return nullptr;
  return g_steal_pointer(&arguments);
}

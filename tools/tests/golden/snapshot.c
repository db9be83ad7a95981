#include "tools/tests/golden/snapshot.h"

#include <stdlib.h>
#include <string.h>

/* Keys whose values are times, run ids, paths, properties of the host, or message text. `received` may
 * hold bytes of a stack address. A null value is not masked, so that a snapshot shows whether a message is present. */
static const char *const masked_keys[] = {"seconds",  "started", "id",           "tried",       "emulated", "gdb",
                                          "received", "failure", "title",        "explanation", "verdict",  "label",
                                          "left_out", "absent",  "profile_note", nullptr};

static bool is_json_value_masked(const char *key, const json_t *parent, const json_t *value) {
  bool is_in_finding = json_object_get(parent, "class") != nullptr;
  return !json_is_null(value) && (g_strv_contains(masked_keys, key) ||
                                  (is_in_finding && (strcmp(key, "file") == 0 || strcmp(key, "command") == 0)));
}

/* Returns `text` with versions such as "12.2.0" reduced to "12", because Debian's updates change the other fields. */
static char *strip_minor_versions(const char *text) {
  g_autoptr(GRegex) version = g_regex_new("\\b(\\d+)\\.\\d+\\.\\d+\\b", 0, 0, nullptr);
  return g_regex_replace(version, text, -1, 0, "\\1", 0, nullptr);
}

/* Removes the compiler's path, sysroot and target triple from `command`, because they depend on the host. */
static void remove_host_arguments(json_t *command) {
  for (size_t i = json_array_size(command); i-- > 0;) {
    const char *argument = json_string_value(json_array_get(command, i));
    if (strchr(argument, '/') || g_str_has_prefix(argument, "--target="))
      json_array_remove(command, i);
  }
}

/* Normalizes `value` in place. `key` is the key of the nearest enclosing object member. */
static void normalize_json_value(const char *key, json_t *value) {
  if (json_is_string(value)) {
    const char *text = json_string_value(value);
    g_autofree char *normalized = strcmp(key, "folder") == 0 ? g_path_get_basename(text) : strip_minor_versions(text);
    json_string_set(value, normalized);
  }
  if (strcmp(key, "compiles_with") == 0)
    remove_host_arguments(value);
  for (size_t i = 0; i < json_array_size(value); i++)
    normalize_json_value(key, json_array_get(value, i));
  const char *member_key = nullptr;
  json_t *member = nullptr;
  json_object_foreach (value, member_key, member) {
    if (strcmp(key, "reasons") == 0 || is_json_value_masked(member_key, value, member))
      json_object_set_new(value, member_key, json_string("*"));
    else
      normalize_json_value(member_key, member);
  }
}

static int compare_strings(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static GPtrArray *list_sorted_keys(json_t *object) {
  GPtrArray *keys = g_ptr_array_new();
  const char *key = nullptr;
  json_t *member = nullptr;
  json_object_foreach (object, key, member)
    g_ptr_array_add(keys, (char *)key);
  g_ptr_array_sort(keys, compare_strings);
  return keys;
}

/* Appends `path = value` if `value` is a string or fits in MAX_INLINE_LENGTH, and otherwise recurses into `value`. */
static void append_json_value(GString *snapshot, const char *path, json_t *value) {
  constexpr size_t MAX_INLINE_LENGTH = 400;
  g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_SORT_KEYS);
  if (strlen(text) <= MAX_INLINE_LENGTH || json_is_string(value)) {
    g_string_append_printf(snapshot, "%s = %s\n", *path ? path : ".", text);
    return;
  }
  for (size_t i = 0; i < json_array_size(value); i++) {
    g_autofree char *element_path = g_strdup_printf("%s[%zu]", path, i);
    append_json_value(snapshot, element_path, json_array_get(value, i));
  }
  g_autoptr(GPtrArray) keys = list_sorted_keys(value);
  for (size_t i = 0; i < keys->len; i++) {
    g_autofree char *member_path = g_strconcat(path, ".", keys->pdata[i], nullptr);
    append_json_value(snapshot, member_path, json_object_get(value, keys->pdata[i]));
  }
}

void append_json_snapshot(GString *snapshot, json_t *document) {
  json_t *normalized = json_deep_copy(document);
  normalize_json_value("", normalized);
  append_json_value(snapshot, "", normalized);
  json_decref(normalized);
}

/* Returns the sorted names of the entries of `directory`, or an empty array if it cannot be opened. */
static GPtrArray *list_sorted_entries(const char *directory) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) stream = g_dir_open(directory, 0, nullptr);
  for (const char *name = nullptr; stream && (name = g_dir_read_name(stream));)
    g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_strings);
  return names;
}

/* Appends a line for each signature hash in the log at `path`, with the fields of the preceding `#` heading. */
static void append_signature_log(GString *snapshot, const char *path) {
  g_autofree char *text = nullptr;
  if (!g_file_get_contents(path, &text, nullptr, nullptr))
    return;
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  const char *heading = "";
  for (char **line = lines; *line; line++) {
    if (**line == '#')
      heading = g_strdelimit(*line + 1, "\t", '|');
    else if (**line)
      g_string_append_printf(snapshot, "tried %s %s|\n", *line, heading);
  }
}

void append_stored_run_snapshot(GString *snapshot, const char *directory) {
  g_autoptr(GPtrArray) names = list_sorted_entries(directory);
  for (size_t i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename(directory, names->pdata[i], nullptr);
    if (g_str_has_prefix(names->pdata[i], "tried-"))
      append_signature_log(snapshot, path);
  }
  g_autofree char *findings_directory = g_build_filename(directory, "findings", nullptr);
  g_autoptr(GPtrArray) findings = list_sorted_entries(findings_directory);
  for (size_t i = 0; i < findings->len; i++) {
    g_autofree char *path = g_build_filename(findings_directory, findings->pdata[i], nullptr);
    g_autoptr(GPtrArray) files = list_sorted_entries(path);
    g_string_append_printf(snapshot, "findings/%s:", (char *)findings->pdata[i]);
    for (size_t k = 0; k < files->len; k++)
      g_string_append_printf(snapshot, " %s", (char *)files->pdata[k]);
    g_string_append_c(snapshot, '\n');
  }
}

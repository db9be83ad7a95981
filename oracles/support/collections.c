#include "oracles/support/collections.h"

GPtrArray *create_string_list() {
  return g_ptr_array_new_null_terminated(0, g_free, true);
}

GPtrArray *copy_string_list(const GPtrArray *list) {
  GPtrArray *copy = create_string_list();
  append_string_list(copy, list);
  return copy;
}

void append_string(GPtrArray *list, const char *string) {
  g_ptr_array_add(list, g_strdup(string));
}

void append_formatted_string(GPtrArray *list, const char *format, ...) {
  g_ptr_array_add(list, FORMAT_ARGUMENTS(format));
}

void append_unique_string(GPtrArray *list, const char *string) {
  if (!has_string(list, string))
    append_string(list, string);
}

void append_string_list(GPtrArray *list, const GPtrArray *other) {
  FOR_EACH_POINTER (const char, string, other)
    append_string(list, string);
}

void append_tokens(GPtrArray *list, const char *text, const char *separators) {
  g_auto(GStrv) tokens = g_strsplit_set(text, separators, -1);
  for (char **token = tokens; *token; token++)
    if (**token)
      append_string(list, *token);
}

void append_string_vector(GPtrArray *list, const char *const *strings) {
  for (; *strings; strings++)
    append_string(list, *strings);
}

bool has_string(const GPtrArray *list, const char *string) {
  return g_ptr_array_find_with_equal_func((GPtrArray *)list, string, g_str_equal, nullptr);
}

static int compare_strings(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

void sort_strings(GPtrArray *list) {
  g_ptr_array_sort(list, compare_strings);
}

char *join_strings(const GPtrArray *list, const char *separator) {
  return list->len ? g_strjoinv(separator, (char **)list->pdata) : g_strdup("");
}

/* Typed loops over GLib's arrays, lists of strings, and sets of hashes. No collection is thread-safe. */
#pragma once

#include <stdint.h>

#include "oracles/support/error.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type and `item` a name to declare

/* Declares `type *item` for each element of a GArray. The body must not resize the array. */
#define FOR_EACH(type, item, array)                                                                                    \
  for (type *item = (void *)(array)->data, *item##_end = item + (array)->len; item != item##_end; item++)

/* Declares `type *item` for each pointer in a GPtrArray. The body must not resize the array. */
#define FOR_EACH_POINTER(type, item, array)                                                                            \
  for (type * item, **item##_slot = (type **)(array)->pdata, **item##_end = item##_slot + (array)->len;                \
       item##_slot != item##_end && (item = *item##_slot, true); item##_slot++)

/* An empty GArray of `type`. */
#define CREATE_ARRAY(type) g_array_new(false, true, sizeof(type))
/* Appends a value, such as a compound literal, whose type is the GArray's element type. */
#define APPEND(array, ...) g_array_append_vals(array, (typeof_unqual(__VA_ARGS__)[]){__VA_ARGS__}, 1)

// NOLINTEND(bugprone-macro-parentheses)

/* A string list is a GPtrArray that owns its strings. Unless it is empty, `pdata` ends with nullptr, like an argv. */
GPtrArray *create_string_list();
GPtrArray *copy_string_list(const GPtrArray *list);
/* Each append function copies the strings that it adds to `list`. */
void append_string(GPtrArray *list, const char *string);
[[gnu::format(printf, 2, 3)]] void append_formatted_string(GPtrArray *list, const char *format, ...);
void append_unique_string(GPtrArray *list, const char *string);
void append_string_list(GPtrArray *list, const GPtrArray *other);
/* Appends the non-empty tokens of `text`, which any character of `separators` delimits. */
void append_tokens(GPtrArray *list, const char *text, const char *separators);
#define APPEND_STRINGS(list, ...) append_string_vector(list, (const char *const[]){__VA_ARGS__, nullptr})
void append_string_vector(GPtrArray *list, const char *const *strings);
bool has_string(const GPtrArray *list, const char *string);
/* Sorts `list` in ascending strcmp order. */
void sort_strings(GPtrArray *list);
/* Returns the strings of `list` with `separator` between them. The caller frees the result. */
char *join_strings(const GPtrArray *list, const char *separator);

static inline const char *get_string(const GPtrArray *list, size_t index) {
  return list->pdata[index];
}

/* A hash set is a GHashTable whose keys are 64-bit hashes stored as pointers. */
static inline GHashTable *create_hash_set() {
  return g_hash_table_new(nullptr, nullptr);
}

/* Adds `hash` to `set`. Returns false if it was already present. */
static inline bool add_hash(GHashTable *set, uint64_t hash) {
  return g_hash_table_add(set, GSIZE_TO_POINTER(hash));
}

static inline bool has_hash(GHashTable *set, uint64_t hash) {
  return g_hash_table_contains(set, GSIZE_TO_POINTER(hash));
}

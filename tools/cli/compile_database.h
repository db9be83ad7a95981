/* Reads a JSON compilation database (compile_commands.json), and selects its entry for a header. A database owns its
 * entries and their strings, and may be read by several threads. */
#pragma once

#include "oracles/support/collections.h"

struct compile_entry {
  char *directory, *source_path; /* both are absolute */
  char *command;                 /* nullptr if the entry has `arguments` */
  GPtrArray *arguments;          /* a string list */
};

struct compile_database {
  char *path;
  GArray *entries; /* of struct compile_entry; never empty */
};

/* `path` is the file, or a directory that contains compile_commands.json or build/compile_commands.json. */
[[nodiscard]] struct compile_database *load_compile_database(const char *path, GError **error);
void free_compile_database(struct compile_database *database);

/* The entry whose `source_path` is `header_path`, or else is the most similar to it. */
const struct compile_entry *find_closest_entry(const struct compile_database *database, const char *header_path);
/* Returns a new string list of the entry's arguments, without the compiler and with response files expanded. */
[[nodiscard]] GPtrArray *create_entry_arguments(const struct compile_entry *entry, GError **error);

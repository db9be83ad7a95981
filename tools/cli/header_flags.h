/* Combines the sources of the flags for reading headers: --compile-commands, --pkg-config and the arguments after --.
 * Not thread-safe. */
#pragma once

#include "tools/cli/options.h"

/* Loads `options->compile_database`, and inserts the flags of `options->packages` at the start of `options->cflags`.
 * Invalid input fails with CLI_ERROR_INPUT; a pkg-config that cannot be started fails in another domain. */
[[nodiscard]] bool load_header_flags(struct options *options, GError **error);

/* Returns a new string list: the flags of the database entry that is closest to `header_path`, if there is a database,
 * then `options->cflags`. Names that entry on stderr. Fails with CLI_ERROR_INPUT. */
[[nodiscard]] GPtrArray *create_header_flags(const struct options *options, const char *header_path, GError **error);

static inline bool has_header_flags(const struct options *options) {
  return options->cflags->len || options->packages->len || options->compile_commands_path;
}

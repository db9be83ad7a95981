/* Operations on whole files and directory trees that GLib lacks. Each error message names the path. */
#pragma once

#include "oracles/support/collections.h"

/* Returns the NUL-terminated contents of `path`, for the caller to free, and stores their length in `size` if non-null.
 * Stops reading and fails with G_FILE_ERROR_NOMEM past `size_limit` bytes, which may be SIZE_MAX. */
[[nodiscard]] char *read_file(const char *path, size_t size_limit, size_t *size, GError **error);
/* Atomically creates or replaces `path` with `bytes`. A `size` of -1 means strlen(bytes). A killed process can leave a
 * temporary file named `path` plus ".XXXXXX". */
[[nodiscard]] bool write_file(const char *path, const void *bytes, gssize size, GError **error);
/* Creates the directory `path` and its parents, and checks that it is writable. */
[[nodiscard]] bool create_directories(const char *path, GError **error);

/* Appends to the string list `paths` the files at any depth below `directory` that have `extension` (nullptr for any),
 * sorted by name. Follows symbolic links, and skips names that start with a dot. */
[[nodiscard]] bool list_files(const char *directory, const char *extension, GPtrArray *paths, GError **error);
/* A string list of the paths in `directory` whose names match the FNM_EXTMATCH `pattern`. Empty if it is unreadable. */
GPtrArray *list_matching_paths(const char *directory, const char *pattern);
/* Recursively copies the files in `source` to `destination`. Skips dot files, and symlinks, which could escape it. */
[[nodiscard]] bool copy_tree(const char *source, const char *destination, GError **error);
/* remove_tree and remove_matching_paths delete recursively and ignore errors. `pattern` has FNM_EXTMATCH syntax. */
void remove_tree(const char *path);
void remove_matching_paths(const char *directory, const char *pattern);

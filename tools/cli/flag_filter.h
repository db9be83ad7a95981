/* Extracts the preprocessor and language flags from a compiler's arguments. It uses an allowlist, so that a
 * compile_commands.json or a .pc file cannot select a program, a plugin or an output file. Thread-safe. */
#pragma once

#include "oracles/support/collections.h"

/* Splits `text` at unquoted white space, including CRLF, and appends the words to the string list `words`. Quoting is
 * that of the POSIX shell; nothing is expanded. */
[[nodiscard]] bool append_shell_words(GPtrArray *words, const char *text, GError **error);

/* Appends the allowed flags of `arguments` to the string list `flags`, with paths resolved against `directory`. Appends
 * to `ignored_flags` those that can affect the ABI, but that some target or compiler rejects, such as -mavx2. */
[[nodiscard]] bool filter_flags(const GPtrArray *arguments, const char *directory, GPtrArray *flags,
                                GPtrArray *ignored_flags, GError **error);

/* The absolute form of `path`, which is absolute or relative to `directory`. Symbolic links are resolved if the file
 * exists. The caller frees the result. */
char *resolve_relative_path(const char *directory, const char *path);

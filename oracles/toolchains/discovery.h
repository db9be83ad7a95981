/* Finds the installed versions of GCC and Clang, on PATH and where tools/setup installs them. A program's name need not
 * contain its version. All lookups are thread-safe. */
#pragma once

#include "oracles/model/target.h"
#include "oracles/support/run_context.h"

constexpr long NEWEST_VERSION = 0;
constexpr double QUERY_TIMEOUT_SECONDS = 20; /* for any program that is run to identify a toolchain */

/* Caches the installed GCC and Clang versions, so that each search runs once per architecture. */
struct compiler_catalog;
struct compiler_catalog *create_compiler_catalog(struct process_pool *pool);
void free_compiler_catalog(struct compiler_catalog *catalog);

/* The path of the compiler of `family` for `target` that has `major_version`, which may be NEWEST_VERSION. The
 * string is never freed. nullptr if none is installed. */
const char *find_compiler_version(struct compiler_catalog *catalog, const struct target *target,
                                  enum vffi_dialect family, long major_version);
/* The path of `name`, which is `gcc` or `gcc-N`, with the cross prefix of `target` if it needs one. The caller frees
 * it. nullptr if it is not on PATH. */
char *find_gcc(const struct target *target, const char *name);
/* Like g_find_program_in_path, except that a relative path stays relative, as the user wrote it. */
char *find_program(const char *name);
/* The `e_machine` of the file's ELF header, or EM_NONE (0) if it is not an ELF file. */
unsigned read_elf_machine(const char *path);
/* Appends each `clang-N` on PATH, newest first, and then `clang`, to the string list `names`. */
void list_clang_names(GPtrArray *names);

/* The functions with which the toolchain registry builds a platform. Private to this directory. Calls for different
 * compilers may be concurrent. */
#pragma once

#include "oracles/toolchains/discovery.h"
#include "oracles/toolchains/registry.h"

/* Values of probe_compiler's `request` that select the newest GCC or Clang installed for the target. */
#define NEWEST_GCC "newest-gcc"
#define NEWEST_CLANG "newest-clang"

/* Initializes `*compiler`, which has an `error_message` if it is unusable. `request` is a command and flags, separated
 * by spaces. `gcc` and `gcc-N` mean the GCC for `target`, and `gcc-N` and `clang-N` match that version under any of its
 * usual program names. */
void probe_compiler(struct compiler *compiler, const struct toolchain_registry *registry, const struct target *target,
                    const char *request);
void clear_compiler(struct compiler *compiler);

/* Runs `compiler` with the user's flags and `arguments`, which end with nullptr. */
process_result query_compiler(const struct compiler *compiler, struct run_context *context,
                              const char *const *arguments);
/* Runs `compiler -E` to print the macros that identify its family, version and features; see get_macro_value. */
process_result query_macros(const struct compiler *compiler, struct run_context *context);
/* Returns the value of the macro `name` in `macros`, the output of query_macros, or -1 if it is undefined. */
long get_macro_value(const char *macros, const char *name);
/* Returns the mask of vffi_features that `compiler` supports. Its `dialect` and `major_version` must be set. */
unsigned detect_features(const struct compiler *compiler, struct run_context *context, const char *macros);

/* Returns a cache key that changes whenever a program or shared library of `compiler` does. The caller frees it.
 * Returns nullptr if those files cannot be determined: for a wrapper script that does more than `exec`, or for a flag
 * that may name a file. */
char *compute_compiler_identity(const struct compiler *compiler, struct run_context *context);

/* Initializes `*library`, which has an `error_message` if it is unusable. `request` satisfies is_library_request. */
void probe_library(struct library *library, struct run_context *context, const struct platform *platform,
                   const char *request);
void clear_library(struct library *library);

/* Finds QEMU for `platform`, and sets its `emulator_command` and `is_emulated`. Its `linker_command` must be set. */
[[nodiscard]] bool configure_emulator(struct run_context *context, struct platform *platform, GError **error);

/* Appends the vffi parties to `platform`. Calls add_skip_message for each dialect that cannot be tested. */
void add_vffi_parties(struct toolchain_registry *registry, struct platform *platform);

/* Finds and probes the compilers, FFI libraries and emulators of this machine, and builds a platform from them for each
 * target and ISA level on first use. The registry owns the platforms and all that they refer to. Use it from one
 * thread; the platforms are read-only and can be shared. */
#pragma once

#include "abifuzz_plugin.h"
#include "oracles/model/platform.h"
#include "oracles/support/run_context.h"

/* The number of parties reserved for vffi: the common, GCC and Clang dialects, each as JIT and as interpreter. Parties
 * for additional profiles are added only while the total is below MAX_PARTIES. */
constexpr size_t MAX_VFFI_PARTIES = 6;

/* The user's choice of parties. It owns its string lists, and borrows `data_directory` and `cache.directory`. */
typedef struct toolchain_options {
  GPtrArray *compilers;           /* --cc values; if empty, the newest GCC and Clang */
  GPtrArray *optimization_levels; /* such as "O1"; if empty, O0 and O2 */
  GPtrArray *libraries;           /* --ffi values that satisfy is_library_request */
  bool with_vffi;
  struct object_cache cache;
  const char *data_directory; /* contains the runners and the corpus */
} toolchain_options;

/* Returns options with empty lists, `with_vffi` false, and the cache disabled. */
struct toolchain_options create_toolchain_options(const char *data_directory);
void clear_toolchain_options(struct toolchain_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(toolchain_options, clear_toolchain_options)

/* Whether `request` is `libffi`, `libffi=PATH` or `plugin=PATH`. */
bool is_library_request(const char *request);

/* The probe results for one target. `compilers` and `libraries` parallel toolchain_options, including unusable ones. */
struct target_toolchains {
  size_t compiler_count; /* 0 until the first get_platform for the target */
  struct compiler compilers[MAX_PARTIES];
  size_t library_count;
  struct library libraries[MAX_LIBRARIES];
  struct platform *platforms[MAX_ISA_LEVELS];
  bool is_unavailable[MAX_ISA_LEVELS];
};

typedef struct toolchain_registry {
  struct run_context *context;
  struct toolchain_options options;
  struct compiler_catalog *catalog; /* see discovery.h */
  struct target_toolchains toolchains[TARGET_COUNT];
  GPtrArray *skip_messages; /* what the run does not test, and why: the report's `left_out` */
} toolchain_registry;

/* Borrows `context` and copies `options`. */
struct toolchain_registry *create_toolchain_registry(struct run_context *context,
                                                     const struct toolchain_options *options);
void free_toolchain_registry(struct toolchain_registry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(toolchain_registry, free_toolchain_registry)

/* Returns the platform for `target` at `level`, or nullptr if it cannot run here; `skip_messages` then says why. */
const struct platform *get_platform(struct toolchain_registry *registry, const struct target *target,
                                    const struct isa_level *level);
/* Appends the message to `skip_messages`, unless it is already there. */
[[gnu::format(printf, 2, 3)]] void add_skip_message(struct toolchain_registry *registry, const char *format, ...);
/* Fails if a --cc or --ffi value is unusable for every target that get_platform was called with. */
[[nodiscard]] bool validate_requested_parties(const struct toolchain_registry *registry, GError **error);

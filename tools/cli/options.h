/* The parsed command line, and usage errors. The options own their string lists, and borrow their other strings. */
#pragma once

#include "oracles/toolchains/registry.h"
#include "reports/formats/formats.h"

/* The domain of the errors that give EXIT_STATUS_USAGE. Any other error that reaches main gives EXIT_STATUS_INCOMPLETE.
 */
#define CLI_ERROR g_quark_from_static_string("abifuzz-cli")

enum cli_error : uint8_t {
  CLI_ERROR_USAGE,       /* main appends a reference to --help */
  CLI_ERROR_INPUT,       /* a stored run, a known list or a source of header flags is invalid */
  CLI_ERROR_DIAGNOSTICS, /* each line starts with a file name, so main omits the program name */
};

/* Sets the domain of the non-null `*error` to CLI_ERROR, and its code to `code`. Returns false. */
static inline bool classify_error(GError **error, enum cli_error code) {
  (*error)->domain = CLI_ERROR;
  (*error)->code = code;
  return false;
}

enum command : uint8_t {
  COMMAND_RUN,
  COMMAND_CHECK,
  COMMAND_EXPLAIN,
  COMMAND_SHRINK,
  COMMAND_REPRO,
  COMMAND_IMPORT,
  COMMAND_REPORT,
  COMMAND_DIFF,
  COMMAND_HISTORY,
  COMMAND_MERGE,
  COMMAND_DOCTOR,
  COMMAND_CLASSES,
  COMMAND_HELP,
  COMMAND_VERSION,
  COMMAND_COUNT
};

struct options {
  enum command command;
  const char *command_name;
  GPtrArray *paths;        /* the positional arguments */
  GPtrArray *declarations; /* the values of -e */
  GPtrArray *cflags;       /* the flags of `packages`, then the arguments after --; see header_flags.h */
  GPtrArray *packages;     /* the values of --pkg-config */
  GPtrArray *skip_patterns;
  const char *compile_commands_path;         /* may be nullptr */
  struct compile_database *compile_database; /* owned; loaded from `compile_commands_path` */
  GPtrArray *targets, *levels, *ffi_requests, *known_paths, *replay_paths;
  struct toolchain_options toolchains;
  const char *output_directory, *corpus_directory; /* either may be nullptr */
  const struct report_format *format;
  uint64_t job_count, shard_index, shard_count, cache_size_mib, seed;
  uint64_t signature_limit; /* 0 for a timed campaign */
  double time_limit_seconds;
  unsigned source_mask; /* one bit for each enum source; 0 selects all */
  bool is_blind, has_panel, is_resuming, is_cache_disabled, should_show_gdb, should_fail_on_new;
};

/* Returns the default options. They borrow `data_directory` and `cache_directory`. */
struct options create_options(const char *data_directory, const char *cache_directory);
void clear_options(struct options *options);
typedef struct options owned_options; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_options, clear_options)

/* Fails with CLI_ERROR_USAGE if the --cc, --opt and --ffi values in `toolchains` can exceed MAX_PARTIES parties. */
[[nodiscard]] bool validate_party_count(const struct toolchain_options *toolchains, GError **error);
/* Whether `text` is O0, O1, O2, O3 or Os. */
bool is_optimization_level(const char *text);

/* Functions shared by the benchmarks. Each benchmark_part measures abifuzz and a baseline in the same run, and calls
 * report_row. The program is single-threaded, and exits with EXIT_STATUS_INCOMPLETE on an error. */
#pragma once

#include "engine/base/hash.h"
#include "engine/introspection.h"
#include "oracles/runner/libffi.h"
#include "oracles/support/run_context.h"
#include "tools/benchmark/rows.h"

struct benchmark {
  struct run_context *context;
  struct vffi_types *types; /* owns every signature */
  uint64_t seed;
  bool reports_all_lanes;  /* --all-lanes */
  const char *libffi_path; /* the baseline libffi (--libffi), as passed to dlopen */
  const char *abifuzz_path, *data_directory;
};

typedef void benchmark_part(struct benchmark *benchmark);
benchmark_part time_calls, count_instructions, time_libmvec, time_pixel_averaging, time_lanes, time_libffi_replacement,
    time_harness, measure_command_scaling;

[[noreturn, gnu::format(printf, 1, 2)]] void exit_with_error(const char *format, ...);

/* ---- Inputs. A list of signatures is a GPtrArray. ---- */

/* Returns random signatures that both GCC and Clang support, each with at most 200 leaves. */
GPtrArray *generate_signatures(struct benchmark *benchmark, size_t count);
const struct vffi_signature *parse_signature(struct benchmark *benchmark, const char *text);
typedef void signature_writer(FILE *out, const struct type_table *table, const struct vffi_signature *signature);
/* Writes a file with `preamble` (nullptr for a case file), then each signature's types and the output of `write`. */
scratch_file *write_source_file(struct benchmark *benchmark, const char *preamble, const GPtrArray *signatures,
                                signature_writer *write);
/* Writes `preamble`, then the C that the harness generates for `signatures`, as unit 0. */
scratch_file *write_unit_file(struct benchmark *benchmark, const char *preamble, const GPtrArray *signatures);

/* ---- libffi ---- */

/* A signature prepared by `libffi`, with a closure. `plan` is nullptr unless `libffi` has the call plan API. */
struct libffi_session {
  const struct libffi *libffi;
  struct libffi_signature signature;
  unsigned argument_count;
  void *plan, *closure, *entry;
};

void load_libffi(struct libffi *libffi, const char *path);
/* Returns false if `libffi` does not support `signature`. Call clear_libffi_session in either case. */
bool init_libffi_session(struct libffi_session *session, const struct libffi *libffi,
                         const struct vffi_signature *signature, libffi_handler *handler);
void clear_libffi_session(struct libffi_session *session);

/* ---- Timing ---- */

/* Returns monotonic time at nanosecond resolution, unlike get_monotonic_seconds: some loops last only microseconds. */
double get_precise_seconds();

struct command_cost {
  double cpu_seconds, wall_seconds; /* including child processes */
};

/* Runs a command `run_count` times, and returns the minimum CPU and wall times. `pattern` is split at spaces, and each
 * `@` is replaced with the next of `paths`. */
struct command_cost time_command(struct benchmark *benchmark, size_t run_count, const char *pattern,
                                 const char *const *paths);

struct timed_loop {
  void (*run)(const void *context, size_t iteration_count);
  const void *context;
  double nanoseconds; /* the minimum time of one iteration, set by time_loops */
};

/* Runs each of `loops` for about `seconds`, interleaved so that background load affects all loops equally. */
void time_loops(struct timed_loop *loops, size_t count, double seconds);

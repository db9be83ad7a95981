/* The SIMD checks of one compiler on one platform. Tasks run in parallel, and each writes only to its own struct. A
 * failure of a compiler or of the checker program is an error; a disagreement with the engine is a `mismatch`. */
#pragma once

#include "fuzz/generator/prng.h"
#include "oracles/toolchains/registry.h"
#include "oracles/triage/counters.h"

constexpr double TASK_TIMEOUT_SECONDS = 60;

struct simd_check_task {
  const struct toolchain_registry *registry;
  const struct platform *platform;
  const struct party *party;
  size_t round;
  struct prng prng;

  struct simd_check_counters counters;
  char *mismatch;        /* the message for the first mismatch, which the task owns, or nullptr */
  const char *component; /* where `mismatch` occurred: "lanes", "map" or "names"; it is hashed into the class id */
};

/* Compiles `code`, a source file with `suffix`, using `task->party` and space-separated `flags`. Returns the output. */
[[nodiscard]] scratch_file *compile_task_source(const struct simd_check_task *task, const char *code,
                                                const char *suffix, const char *flags, GError **error);
/* Compiles callees for random vector types, and runs the checker program on them. */
[[nodiscard]] bool check_callees(struct simd_check_task *task, GError **error);
/* Compares vffi_mangle with the symbols that Clang emits, for C and for OpenCL. */
[[nodiscard]] bool check_mangling(struct simd_check_task *task, GError **error);

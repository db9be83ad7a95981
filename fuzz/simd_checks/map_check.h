/* Compares a strided map with a scalar loop nest, on inputs that pass and fail each of the map's run-time guards. Each
 * operand is allocated between guard pages. A mismatch aborts through fail_check. Not thread-safe. */
#pragma once

#include "fuzz/simd_checks/check_support.h"
#include "vffi_map.h"

constexpr size_t MAX_MAPPED_VALUES = 7;
constexpr size_t MAX_MAPPED_BYTES = 512;

struct mapped_value {
  size_t size; /* in bytes: of one element, or of the whole value if `is_invariant` */
  bool is_invariant;
};

struct mapped_function {
  const char *name;
  struct vffi_vector_function function;
  bool is_convergent;
  size_t lane_count, value_count;
  struct mapped_value values[MAX_MAPPED_VALUES]; /* the result, then the arguments */
  /* Computes `values[0]` from the other values. `lane_count` is 1 unless the function is convergent. */
  void (*compute_reference)(const struct mapped_function *mapped, uint8_t *const *values, size_t lane_count);
  const void *context;
  size_t *call_count; /* a counter that `function` increments on each call, or nullptr */
};

struct map_counters {
  size_t run_count, packed_count, interpreted_count;
  size_t versions[2];
  size_t failed_guards[4];
};

/* Creates a map of `mapped` with random options, and checks it on `run_count` random loop nests. */
void check_map(struct choice_source *choices, const struct mapped_function *mapped, size_t run_count,
               struct map_counters *counters);

/* Calls check_map for a closure with a random signature, on a random target that the host can run. */
void check_random_map(struct choice_source *choices, size_t run_count, struct map_counters *counters);

/* The output of generate_vector_function. `mapped.function.fn` is unset, and vffi may refuse the signature. */
struct random_function {
  struct mapped_function mapped;
  size_t part_counts[MAX_MAPPED_VALUES]; /* the number of parameters that each value is split into */
  size_t mask_bytes, call_count;
};

void generate_vector_function(struct choice_source *choices, struct vffi_types *types, struct vffi_target target,
                              struct random_function *function);

/* The statistics of a run. Counters are zero-initialized, and their strings are interned. Not thread-safe. */
#pragma once

#include "oracles/compare/evaluation.h"

struct pairing_counters {
  size_t signature_count, failure_count;
};

struct party_counters {
  size_t skip_counts[SKIP_REASON_COUNT]; /* SKIP_NONE counts the signatures for which the party was executed */
  const char *first_skip_messages[SKIP_REASON_COUNT];
  size_t ordinary_rejection_count; /* compile errors for signatures that have only standard C types */
  const char *first_ordinary_rejection;
  /* The number of signatures for which the party is in the corresponding mask of struct evaluation. */
  size_t confirmed_count, refused_as_observed, refused_as_failing, refused_for_other_versions;
  struct pairing_counters callees[MAX_PARTIES];
};

struct platform_counters {
  const struct platform *platform; /* nullptr if no test case was counted */
  size_t signature_count;          /* distinct signatures that were called */
  size_t uncalled_count;
  size_t variadic_count;
  size_t confirmed_count;  /* signatures for which vffi passed in any dialect */
  size_t vector_pcs_count; /* confirmed signatures that are declared aarch64_vector_pcs */
  size_t call_count;
  struct party_counters parties[MAX_PARTIES];
};

struct simd_check_counters {
  size_t lane_operations, maps, names; /* checks that passed */
  size_t skipped; /* SIMD check rounds without a modelled compiler, and vector types that are VFFI_UNRELIABLE */
};

enum source { SOURCE_RANDOM, SOURCE_GUIDED, SOURCE_ENUMERATION, SOURCE_COUNT };

extern const char *const source_names[SOURCE_COUNT];

struct run_counters {
  struct platform_counters platforms[MAX_PLATFORMS]; /* by get_platform_index */
  size_t generated_counts[SOURCE_COUNT];
  size_t cross_target_count; /* signatures that were compared across targets */
  size_t replayed_count;     /* signatures that a campaign read from case files; `platforms` excludes them */
  bool was_replayed_in_process;
  struct simd_check_counters simd_checks;
};

void update_run_counters(struct run_counters *counters, const struct test_case *test_case,
                         const struct evaluation *evaluation);

/* A symptom describes a verdict without compiler versions, optimization levels or register numbers, so that failures
 * with one cause have equal symptoms. All functions are thread-safe. */
#pragma once

#include "oracles/compare/evaluation.h"
#include "oracles/compare/placement.h"

struct symptom {
  int culprit; /* the index of the first affected value, or NO_VALUE */
  /* A non-empty string list with one sign, such as "clang:gpr gcc:stack", for each distinct mismatch in the culprit. */
  GPtrArray *signs;
  bool has_placement_mismatch;
  struct party_access accesses[2]; /* the accesses whose placements differ, if `has_placement_mismatch` */
};

/* A verdict with its symptom. It owns `symptom.signs` and borrows `test_case`. */
struct evidence {
  const struct test_case *test_case;
  struct verdict verdict;
  struct symptom symptom;
};

struct evidence collect_evidence(const struct test_case *test_case, const struct verdict *verdict);

static inline void clear_evidence(struct evidence *evidence) {
  g_clear_pointer(&evidence->symptom.signs, g_ptr_array_unref);
}
typedef struct evidence owned_evidence; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_evidence, clear_evidence)

/* Creates a class whose minimal signature is that of `minimal->test_case`. */
struct class *create_evidence_class(const struct evidence *minimal);

/* Returns the first sign of `evidence->symptom`, which is the one that is hashed into a class id. */
static inline const char *get_first_sign(const struct evidence *evidence) {
  return get_string(evidence->symptom.signs, 0);
}

/* The name and description of each enum fault. `name`, such as "x87-balance", appears in signs. */
extern const struct fault_text {
  const char *name, *description;
} fault_texts[];

/* Derives verdicts from the result of a test case. Only compiled code is an oracle: an FFI party (a subject) is
 * compared with the compilers that can call their own code. All functions are thread-safe. */
#pragma once

#include "oracles/model/class.h"
#include "oracles/model/test_case.h"

/* One failure of a test case. `failure` and `layout` point into the test case's result. */
struct verdict {
  enum finding_kind kind;
  size_t parties[2]; /* the caller and the callee if a call failed; they may be equal */
  size_t ffi_party;  /* the subject at fault, or NO_PARTY */
  const struct call_failure *failure;
  const struct layout_mismatch *layout;
  uint32_t witness_mask; /* the parties that are needed to reproduce the verdict */
};

struct evaluation {
  GArray *verdicts;        /* of struct verdict */
  uint32_t confirmed_mask; /* the subjects that passed as both caller and callee of an oracle */
  /* Party masks of the subjects that refused the signature, one for each justification of a refusal. */
  uint32_t refused_as_observed;        /* the probe shows that two modelled compilers differ */
  uint32_t refused_as_failing;         /* a modelled compiler crashed or failed a call */
  uint32_t refused_for_other_versions; /* the refusal concerns a compiler version that is not in the run */
};

struct evaluation evaluate_test_case(const struct test_case *test_case);

static inline void clear_evaluation(struct evaluation *evaluation) {
  g_clear_pointer(&evaluation->verdicts, g_array_unref);
}
typedef struct evaluation owned_evaluation; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_evaluation, clear_evaluation)

/* Returns the mask of the parties that passed: the executed compilers if every verdict has an `ffi_party`, and each
 * subject in `evaluation->confirmed_mask` whose `family` (such as libffi-call) has no verdict. */
uint32_t get_passed_mask(const struct test_case *test_case, const struct evaluation *evaluation);
/* Returns the first vffi party in `evaluation->confirmed_mask`, or nullptr. */
const struct party *find_confirmed_vffi(const struct test_case *test_case, const struct evaluation *evaluation);
/* Whether `test_case` made at least one call, and a compiler party was executed. */
bool was_signature_called(const struct test_case *test_case);

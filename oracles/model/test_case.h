/* A test case is the request to call one signature on one platform; its result is what the executor then observed. A
 * test case owns its result and borrows its platform. Only set_skip_reason is safe to call concurrently. */
#pragma once

#include "oracles/model/platform.h"

struct recorded_value {
  struct value_descriptor record;
  uint8_t *bytes; /* `record.size` bytes, allocated with g_malloc */
};

struct test_result {
  bool is_complete;                           /* set once the test case is fully executed */
  enum skip_reason skip_reasons[MAX_PARTIES]; /* by party index */
  char *skip_messages[MAX_PARTIES];           /* by party index; may be nullptr */
  GArray *layout_mismatches;                  /* of struct layout_mismatch */
  GArray *failures;                           /* of struct call_failure */
  GArray *spans;                              /* of struct placement_span */
  GArray *values;                             /* of struct recorded_value */
  struct call_summary summary;
};

struct test_case {
  const struct platform *platform;
  char *text;    /* the signature as vffi_print writes it */
  uint64_t hash; /* of `text` */
  struct vffi_types *types;
  const struct vffi_signature *signature; /* parsed from `text` */
  uint32_t party_mask;                    /* the requested parties; initially all */
  bool needs_digests;                     /* compute call_summary.digests, to compare values between targets */
  bool needs_placements;                  /* probe every party, even if all calls pass */
  bool needs_placement_table;             /* the report shows the placements */
  bool bypasses_cache;                    /* the signature will not recur, so its objects are not worth caching */
  struct test_result result;
};

/* Creates a test case that requests all parties of `platform`, with its own copy of `signature`. */
struct test_case *create_test_case(const struct platform *platform, const struct vffi_signature *signature);
/* `text` must be valid for the platform's ABI, as the output of vffi_print is. */
struct test_case *create_test_case_from_text(const struct platform *platform, const char *text);
/* `test_case` may be nullptr. */
void free_test_case(struct test_case *test_case);
typedef struct test_case owned_test_case; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_test_case, free_test_case)

/* Records why party `party_index` is skipped. Copies `message`, which may be nullptr. Thread-safe across parties. */
void set_skip_reason(struct test_case *test_case, size_t party_index, enum skip_reason reason, const char *message);
/* Returns value `value_index` of `value_set` (or MASK_SET) in the layout of `party_index`, or nullptr if unrecorded. */
const struct recorded_value *find_recorded_value(const struct test_case *test_case, size_t party_index,
                                                 size_t value_set, size_t value_index);

static inline bool was_party_executed(const struct test_case *test_case, size_t party_index) {
  return test_case->result.skip_reasons[party_index] == SKIP_NONE;
}

static inline uint32_t get_executed_parties_mask(const struct test_case *test_case) {
  uint32_t mask = 0;
  for (size_t i = 0; i < test_case->platform->party_count; i++)
    mask |= was_party_executed(test_case, i) ? get_party_bit(i) : 0;
  return mask;
}

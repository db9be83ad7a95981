#include "oracles/triage/counters.h"

const char *const source_names[SOURCE_COUNT] = {"random", "guided", "enumeration"};

/* Whether the signature of `test_case` has only types that every C compiler must support. */
static bool has_only_standard_types(const struct test_case *test_case) {
  return !(test_case->signature->features & ~(VFFI_HAS_BIT_FIELD | VFFI_HAS_ELLIPSIS)) &&
         !(get_signature_traits(test_case->signature, test_case->platform->level) & (EMPTY_MEMBER_TRAITS | TRAIT_ENUM));
}

static void update_party_counters(struct party_counters *counters, const struct test_case *test_case,
                                  const struct evaluation *evaluation, size_t party) {
  const struct test_result *result = &test_case->result;
  enum skip_reason reason = result->skip_reasons[party];
  if ((reason != SKIP_NONE || was_signature_called(test_case)) && counters->skip_counts[reason]++ == 0)
    counters->first_skip_messages[reason] = g_intern_string(result->skip_messages[party]);
  if (reason == SKIP_COMPILE_ERROR && has_only_standard_types(test_case) && counters->ordinary_rejection_count++ == 0)
    counters->first_ordinary_rejection = g_intern_string(result->skip_messages[party]);
  counters->confirmed_count += (evaluation->confirmed_mask >> party) & 1;
  counters->refused_as_observed += (evaluation->refused_as_observed >> party) & 1;
  counters->refused_as_failing += (evaluation->refused_as_failing >> party) & 1;
  counters->refused_for_other_versions += (evaluation->refused_for_other_versions >> party) & 1;
  for (uint32_t mask = result->summary.callee_masks[party]; mask; mask &= mask - 1)
    counters->callees[__builtin_ctz(mask)].signature_count++;
}

void update_run_counters(struct run_counters *counters, const struct test_case *test_case,
                         const struct evaluation *evaluation) {
  struct platform_counters *platform = &counters->platforms[get_platform_index(test_case->platform)];
  bool is_called = was_signature_called(test_case);
  platform->platform = test_case->platform;
  platform->signature_count += is_called;
  platform->uncalled_count += !is_called;
  platform->variadic_count += is_called && test_case->signature->variadic;
  platform->call_count += test_case->result.summary.call_count;
  for (size_t i = 0; i < test_case->platform->party_count; i++)
    update_party_counters(&platform->parties[i], test_case, evaluation, i);
  FOR_EACH (const struct call_failure, failure, test_case->result.failures)
    platform->parties[failure->caller].callees[failure->callee].failure_count++;
  if (find_confirmed_vffi(test_case, evaluation)) {
    platform->confirmed_count++;
    platform->vector_pcs_count += (test_case->signature->features & VFFI_DECLARED_VECTOR_PCS) != 0;
  }
}

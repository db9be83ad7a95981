#include "oracles/compare/evaluation.h"

#include "oracles/compare/placement.h"

/* One compiler. `party_mask` has a bit for each of its optimization levels that was executed. */
struct oracle {
  const struct compiler *compiler;
  uint32_t party_mask;
  bool is_consistent;            /* `compiler` did not crash, and calls between its -O levels pass */
  const struct profile *profile; /* `compiler->profile`, or nullptr after a conflict with another oracle */
};

struct oracle_context {
  const struct test_case *test_case;
  const struct party *parties;
  struct oracle *oracles, *oracles_end;
  struct evaluation *evaluation;
};

/* ---- Comparison of two party masks ---- */

static size_t get_first_party(uint32_t party_mask) {
  return (size_t)__builtin_ctz(party_mask);
}

static bool is_party_pair_in_masks(uint32_t a, uint32_t b, size_t first, size_t second) {
  return ((a & get_party_bit(first)) && (b & get_party_bit(second))) ||
         ((b & get_party_bit(first)) && (a & get_party_bit(second)));
}

/* The failure with the lowest rank is reported. `enum fault` lists the most informative faults first, and lower party
 * indices have lower optimization levels, which make shrinking faster. */
static unsigned get_failure_rank(const struct call_failure *failure) {
  return (failure->fault * 2U * MAX_PARTIES) + failure->caller + failure->callee;
}

static const struct call_failure *find_call_failure(const struct test_case *test_case, uint32_t a, uint32_t b) {
  const struct call_failure *best = nullptr;
  FOR_EACH (const struct call_failure, failure, test_case->result.failures)
    if (is_party_pair_in_masks(a, b, failure->caller, failure->callee) &&
        (!best || get_failure_rank(failure) < get_failure_rank(best)))
      best = failure;
  return best;
}

static const struct layout_mismatch *find_layout_mismatch(const struct test_case *test_case, uint32_t a, uint32_t b) {
  FOR_EACH (const struct layout_mismatch, mismatch, test_case->result.layout_mismatches)
    if (is_party_pair_in_masks(a, b, mismatch->parties[0], mismatch->parties[1]))
      return mismatch;
  return nullptr;
}

static bool has_different_read_placements(const struct test_case *test_case, uint32_t a, uint32_t b) {
  for (size_t i = 0; a != b && test_case->result.spans->len && i <= test_case->signature->count; i++)
    if (has_placement_difference(test_case, (struct party_access){get_first_party(a), ACCESS_READ},
                                 (struct party_access){get_first_party(b), ACCESS_READ}, i, nullptr, nullptr))
      return true;
  return false;
}

/* Returns whether party masks `a` and `b` differ in a layout or placement, or fail a call. Always fills `verdict`,
 * whose kind is `placement_kind` unless the disagreement is KIND_LAYOUT or KIND_CONVENTION. */
static bool find_disagreement(const struct test_case *test_case, uint32_t a, uint32_t b,
                              enum finding_kind placement_kind, struct verdict *verdict) {
  *verdict = (struct verdict){.kind = placement_kind,
                              .parties = {get_first_party(a), get_first_party(b)},
                              .ffi_party = NO_PARTY,
                              .failure = find_call_failure(test_case, a, b),
                              .layout = find_layout_mismatch(test_case, a, b)};
  bool is_placement_different = has_different_read_placements(test_case, a, b);
  if (verdict->layout) {
    verdict->kind = KIND_LAYOUT;
    verdict->parties[0] = verdict->layout->parties[0];
    verdict->parties[1] = verdict->layout->parties[1];
  } else if (verdict->failure) {
    if (verdict->failure->fault >= FAULT_STACK_ALIGNMENT && !is_placement_different)
      verdict->kind = KIND_CONVENTION;
    verdict->parties[0] = verdict->failure->caller;
    verdict->parties[1] = verdict->failure->callee;
  } else if (!is_placement_different) {
    return false;
  }
  verdict->witness_mask = get_party_bit(verdict->parties[0]) | get_party_bit(verdict->parties[1]);
  return true;
}

/* ---- Compilers ---- */

static bool find_divergence(const struct oracle_context *context, const struct oracle *a, const struct oracle *b,
                            struct verdict *verdict) {
  return find_disagreement(context->test_case, a->party_mask, b->party_mask, KIND_DIVERGENCE, verdict);
}

static void evaluate_compiler(struct oracle_context *context, size_t first_party) {
  const struct test_case *test_case = context->test_case;
  const struct compiler *compiler = context->parties[first_party].compiler;
  uint32_t mask = 0;
  bool has_crashed = false;
  for (size_t i = first_party; i < test_case->platform->party_count && context->parties[i].compiler == compiler; i++) {
    enum skip_reason reason = test_case->result.skip_reasons[i];
    mask |= was_party_executed(test_case, i) ? get_party_bit(i) : 0;
    if (!has_crashed && (reason == SKIP_COMPILER_CRASH || reason == SKIP_COMPILER_TIMEOUT)) {
      has_crashed = true;
      APPEND(context->evaluation->verdicts,
             (struct verdict){KIND_COMPILER_CRASH, {i, i}, NO_PARTY, .witness_mask = get_party_bit(i)});
    }
  }
  if (!mask)
    return;
  struct verdict verdict;
  bool has_self_failure = find_disagreement(test_case, mask, mask, KIND_SELF, &verdict);
  if (has_self_failure)
    g_array_append_val(context->evaluation->verdicts, verdict);
  *context->oracles_end++ = (struct oracle){compiler, mask, !has_crashed && !has_self_failure, compiler->profile};
}

/* Partitions the oracles that have `is_consistent` into groups that agree, and adds a verdict for each pair of groups.
 * Returns whether there is at most one group. */
static bool compare_compilers(struct oracle_context *context) {
  const struct oracle *representatives[MAX_PARTIES];
  size_t group_count = 0;
  for (const struct oracle *oracle = context->oracles; oracle < context->oracles_end; oracle++) {
    struct verdict verdicts[MAX_PARTIES];
    bool is_new_group = oracle->is_consistent;
    for (size_t i = 0; is_new_group && i < group_count; i++)
      is_new_group = find_divergence(context, representatives[i], oracle, &verdicts[i]);
    if (is_new_group) {
      g_array_append_vals(context->evaluation->verdicts, verdicts, (unsigned)group_count);
      representatives[group_count++] = oracle;
    }
  }
  return group_count <= 1;
}

/* If two compilers with one profile disagree, one may be patched or wrapped. Clears `profile` of the later one. */
static void clear_conflicting_profiles(struct oracle_context *context) {
  for (struct oracle *later = context->oracles; later < context->oracles_end; later++)
    for (const struct oracle *earlier = context->oracles; later->profile && earlier < later; earlier++)
      if (earlier->is_consistent && earlier->profile == later->profile &&
          find_divergence(context, earlier, later, &(struct verdict){}))
        later->profile = nullptr;
}

/* ---- Subjects ---- */

static bool is_profile_in_dialect(const struct profile *profile, enum vffi_dialect dialect) {
  return profile && (!dialect || dialect == get_profile_dialect(profile));
}

/* Returns the first reference, or nullptr. A reference is an oracle with `is_consistent` and a profile in `dialect`. */
static const struct oracle *find_reference_oracle(const struct oracle_context *context, enum vffi_dialect dialect) {
  for (const struct oracle *oracle = context->oracles; oracle < context->oracles_end; oracle++)
    if (oracle->is_consistent && is_profile_in_dialect(oracle->profile, dialect))
      return oracle;
  return nullptr;
}

/* Returns the `witness_mask` for `verdict`: every compiler, since a compiler failure can suppress `verdict`, and all
 * vffi parties if one is at fault. For PARTY_FOREIGN it has one -O level, which shrinks about three times faster. */
static uint32_t get_subject_witness_mask(const struct test_case *test_case, const struct verdict *verdict) {
  const struct party *parties = test_case->platform->parties;
  const struct party *peer = &parties[verdict->parties[verdict->parties[0] == verdict->ffi_party]];
  bool is_foreign = parties[verdict->ffi_party].library != nullptr;
  uint32_t witness_mask = get_party_bit(verdict->ffi_party);
  for (size_t i = 0; i < test_case->platform->party_count; i++)
    if (parties[i].compiler ? !is_foreign || !peer->compiler || g_str_equal(parties[i].id.mode, peer->id.mode)
                            : !parties[i].library && !is_foreign)
      witness_mask |= get_party_bit(i);
  return witness_mask & test_case->party_mask;
}

/* Whether another call mode of the same libffi or plugin already has a verdict equal to `verdict`. Call modes may share
 * code: libffi's call plans can fall back to ffi_call. */
static bool is_duplicate_library_verdict(const struct oracle_context *context, const struct verdict *verdict) {
  const struct library *library = context->parties[verdict->ffi_party].library;
  FOR_EACH (const struct verdict, earlier, context->evaluation->verdicts) {
    const struct call_failure *a = earlier->failure;
    const struct call_failure *b = verdict->failure;
    if (!library || earlier->ffi_party == NO_PARTY || context->parties[earlier->ffi_party].library != library)
      continue;
    if (earlier->layout && verdict->layout)
      return true;
    if (a && b && (a->caller == earlier->ffi_party) == (b->caller == verdict->ffi_party) && a->fault == b->fault &&
        a->value_index == b->value_index && a->offset == b->offset)
      return true;
  }
  return false;
}

static void add_subject_verdict(struct oracle_context *context, struct verdict verdict, size_t subject) {
  verdict.ffi_party = subject;
  verdict.witness_mask = get_subject_witness_mask(context->test_case, &verdict);
  if (!is_duplicate_library_verdict(context, &verdict))
    g_array_append_val(context->evaluation->verdicts, verdict);
}

/* Compares `subject` with each oracle that has `is_consistent` and, if `has_reference`, a profile in its dialect. */
static void evaluate_subject_calls(struct oracle_context *context, size_t subject, bool has_reference) {
  const char *family = nullptr;
  bool has_several_families = false;
  uint32_t oracle_mask = 0;
  enum vffi_dialect dialect = context->parties[subject].role.dialect;
  for (const struct oracle *oracle = context->oracles; oracle < context->oracles_end; oracle++) {
    if (!oracle->is_consistent || (has_reference && !is_profile_in_dialect(oracle->profile, dialect)))
      continue;
    oracle_mask |= oracle->party_mask;
    has_several_families |= family && !g_str_equal(family, oracle->compiler->family);
    family = oracle->compiler->family;
  }
  if (!oracle_mask)
    return;
  /* With no modelled oracle and only one compiler family, the oracles may be at fault, so report KIND_DIVERGENCE. */
  enum finding_kind kind = has_reference || has_several_families ? KIND_SUBJECT : KIND_DIVERGENCE;
  uint32_t subject_mask = get_party_bit(subject);
  struct verdict verdict;
  if (find_disagreement(context->test_case, oracle_mask, subject_mask, kind, &verdict) ||
      find_disagreement(context->test_case, subject_mask, subject_mask, KIND_SUBJECT, &verdict))
    add_subject_verdict(context, verdict, subject);
  else
    context->evaluation->confirmed_mask |= subject_mask;
}

/* ---- Refusals ---- */

static bool has_layout_or_placement_difference(const struct test_case *test_case, const struct oracle *a,
                                               const struct oracle *b) {
  return find_layout_mismatch(test_case, a->party_mask, b->party_mask) ||
         has_different_read_placements(test_case, a->party_mask, b->party_mask);
}

/* Whether any two compilers that have profiles differ in a layout or in a read placement. */
static bool has_modelled_compiler_difference(const struct oracle_context *context) {
  for (const struct oracle *a = context->oracles; a < context->oracles_end; a++)
    for (const struct oracle *b = a + 1; b < context->oracles_end; b++)
      if (a->profile && b->profile && has_layout_or_placement_difference(context->test_case, a, b))
        return true;
  return false;
}

/* Whether `oracle` ran both at -O0 and optimized. Some KIND_SELF failures occur only in calls between those levels. */
static bool has_o0_and_optimized_parties(const struct oracle_context *context, const struct oracle *oracle) {
  int unoptimized_count = 0;
  for (uint32_t mask = oracle->party_mask; mask; mask &= mask - 1)
    unoptimized_count += g_str_equal(context->parties[get_first_party(mask)].id.mode, "O0");
  return unoptimized_count && __builtin_popcount(oracle->party_mask) > unoptimized_count;
}

/* Whether vffi refuses the signature of `test_case` only because of profiles that are not in `profiles`. */
static bool is_refused_for_other_profiles(const struct test_case *test_case, profile_set profiles) {
  struct vffi_target target = get_engine_target(test_case->platform);
  return profiles && vf_get_plan_status(test_case->signature, target, profiles) == VFFI_OK &&
         vf_get_plan_status(test_case->signature, target, vf_get_dialect_profiles(VFFI_DIALECT_COMMON)) != VFFI_OK;
}

/* Whether the calls between `a` and `b` contradict vffi's `skip_reason` (SKIP_NONE if vffi accepts the signature). */
static bool is_refusal_contradicted(const struct oracle_context *context, const struct oracle *a,
                                    const struct oracle *b, enum skip_reason skip_reason, struct verdict *verdict) {
  const struct test_case *test_case = context->test_case;
  if (!a->profile || !b->profile || !a->is_consistent || !b->is_consistent || a->profile == b->profile)
    return false;
  /* A crash does not imply different placements: `a` and `b` may differ only in the alignment of a location. */
  if (find_divergence(context, a, b, verdict))
    return skip_reason == SKIP_NONE &&
           (has_layout_or_placement_difference(test_case, a, b) || verdict->failure->fault == FAULT_WRONG_BYTES);
  profile_set pair = get_profile_bit(a->profile) | get_profile_bit(b->profile);
  if (skip_reason == SKIP_NONE || is_refused_for_other_profiles(test_case, pair))
    return false;
  if (skip_reason == SKIP_CONTESTED &&
      vf_get_plan_status(test_case->signature, get_engine_target(test_case->platform), pair) != VFFI_UNRELIABLE)
    return true;
  /* A miscompiled call can pass by coincidence, so VFFI_UNRELIABLE is wrong only if both GCC and Clang pass. */
  return a->profile->family != b->profile->family && has_o0_and_optimized_parties(context, a) &&
         has_o0_and_optimized_parties(context, b);
}

static bool find_contradicted_refusal(const struct oracle_context *context, enum skip_reason reason,
                                      struct verdict *verdict) {
  for (const struct oracle *a = context->oracles; a < context->oracles_end; a++)
    for (const struct oracle *b = a + 1; b < context->oracles_end; b++)
      if (is_refusal_contradicted(context, a, b, reason, verdict))
        return true;
  return false;
}

/* Whether any verdict in `context->evaluation` involves only compilers whose profiles are in `dialect`. */
static bool has_compiler_verdict_in_dialect(const struct oracle_context *context, enum vffi_dialect dialect) {
  FOR_EACH (const struct verdict, verdict, context->evaluation->verdicts)
    if (verdict->ffi_party == NO_PARTY &&
        is_profile_in_dialect(context->parties[verdict->parties[0]].compiler->profile, dialect) &&
        is_profile_in_dialect(context->parties[verdict->parties[1]].compiler->profile, dialect))
      return true;
  return false;
}

static void classify_refusal(struct oracle_context *context, size_t subject, enum vffi_dialect dialect) {
  profile_set executed_profiles = 0;
  for (const struct oracle *oracle = context->oracles; oracle < context->oracles_end; oracle++)
    executed_profiles |= oracle->profile ? get_profile_bit(oracle->profile) : 0;
  if (!dialect && has_modelled_compiler_difference(context))
    context->evaluation->refused_as_observed |= get_party_bit(subject);
  else if (has_compiler_verdict_in_dialect(context, dialect))
    context->evaluation->refused_as_failing |= get_party_bit(subject);
  else if (!dialect && is_refused_for_other_profiles(context->test_case, executed_profiles))
    context->evaluation->refused_for_other_versions |= get_party_bit(subject);
}

/* ---- Test cases ---- */

static void evaluate_subject(struct oracle_context *context, size_t subject, bool is_unanimous) {
  struct party_role role = context->parties[subject].role;
  enum skip_reason skip_reason = context->test_case->result.skip_reasons[subject];
  struct verdict verdict;
  bool has_accepted = skip_reason == SKIP_NONE;
  bool has_refused = skip_reason == SKIP_CONTESTED || skip_reason == SKIP_UNRELIABLE;
  const struct oracle *reference = find_reference_oracle(context, role.dialect);
  if (role.kind == PARTY_FOREIGN) {
    if (has_accepted && is_unanimous)
      evaluate_subject_calls(context, subject, reference);
  } else if (!role.dialect && (has_accepted || has_refused) &&
             find_contradicted_refusal(context, skip_reason, &verdict)) {
    verdict.kind = KIND_WRONG_REFUSAL;
    add_subject_verdict(context, verdict, subject);
  } else if (skip_reason == SKIP_UNSUPPORTED_TYPE && reference) {
    /* vffi must support every type that the `reference` compiler accepts. */
    size_t party = get_first_party(reference->party_mask);
    add_subject_verdict(context, (struct verdict){.kind = KIND_WRONG_REFUSAL, .parties = {party, party}}, subject);
  } else if (has_refused) {
    classify_refusal(context, subject, role.dialect);
  } else if (has_accepted && (reference || (is_unanimous && !role.dialect))) {
    evaluate_subject_calls(context, subject, reference);
  }
}

/* Whether `subject` is vffi's interpreter and the JIT party at `subject - 1`, with the same plan, has a verdict. */
static bool has_jit_party_verdict(const struct oracle_context *context, size_t subject) {
  const GArray *verdicts = context->evaluation->verdicts;
  return context->parties[subject].role.is_interpreted && verdicts->len &&
         g_array_index(verdicts, struct verdict, verdicts->len - 1).ffi_party == subject - 1;
}

static struct verdict create_runner_exit_verdict(const struct test_case *test_case,
                                                 const struct call_failure *failure) {
  const struct compiler *caller = test_case->platform->parties[failure->caller].compiler;
  const struct compiler *callee = test_case->platform->parties[failure->callee].compiler;
  struct verdict verdict;
  find_disagreement(test_case, get_party_bit(failure->caller), get_party_bit(failure->callee), KIND_DIVERGENCE,
                    &verdict);
  if (!caller || !callee) {
    verdict.kind = KIND_SUBJECT;
    verdict.ffi_party = caller ? failure->callee : failure->caller;
    verdict.witness_mask = get_subject_witness_mask(test_case, &verdict);
  } else if (caller == callee) {
    verdict.kind = KIND_SELF;
  }
  return verdict;
}

struct evaluation evaluate_test_case(const struct test_case *test_case) {
  const struct party *parties = test_case->platform->parties;
  struct oracle oracles[MAX_PARTIES];
  struct evaluation evaluation = {.verdicts = CREATE_ARRAY(struct verdict)};
  struct oracle_context context = {test_case, parties, oracles, oracles, &evaluation};
  /* FAULT_RUNNER_DIED is the only record of its test case, so no other pairing is known to have passed. */
  const struct call_failure *first_failure = (const void *)test_case->result.failures->data;
  if (test_case->result.failures->len && first_failure->fault == FAULT_RUNNER_DIED) {
    APPEND(evaluation.verdicts, create_runner_exit_verdict(test_case, first_failure));
    return evaluation;
  }
  for (size_t i = 0; i < test_case->platform->party_count; i++)
    if (parties[i].compiler && (i == 0 || parties[i].compiler != parties[i - 1].compiler))
      evaluate_compiler(&context, i);
  bool is_unanimous = compare_compilers(&context);
  clear_conflicting_profiles(&context);
  for (size_t i = 0; i < test_case->platform->party_count; i++)
    if (!parties[i].compiler && !has_jit_party_verdict(&context, i))
      evaluate_subject(&context, i, is_unanimous);
  return evaluation;
}

uint32_t get_passed_mask(const struct test_case *test_case, const struct evaluation *evaluation) {
  const struct party *parties = test_case->platform->parties;
  uint32_t passed_mask = 0;
  for (size_t i = 0; test_case->result.summary.call_count && i < test_case->platform->party_count; i++) {
    bool has_passed =
        parties[i].compiler ? was_party_executed(test_case, i) : evaluation->confirmed_mask & get_party_bit(i);
    FOR_EACH (const struct verdict, verdict, evaluation->verdicts)
      has_passed &= verdict->ffi_party == NO_PARTY
                        ? !parties[i].compiler
                        : !g_str_equal(parties[verdict->ffi_party].family, parties[i].family);
    passed_mask |= has_passed ? get_party_bit(i) : 0;
  }
  return passed_mask;
}

const struct party *find_confirmed_vffi(const struct test_case *test_case, const struct evaluation *evaluation) {
  if (!evaluation->confirmed_mask)
    return nullptr;
  const struct party *party = &test_case->platform->parties[get_first_party(evaluation->confirmed_mask)];
  return party->library ? nullptr : party; /* vffi's parties precede each PARTY_FOREIGN */
}

bool was_signature_called(const struct test_case *test_case) {
  for (size_t i = 0; test_case->result.summary.call_count && i < test_case->platform->party_count; i++)
    if (test_case->platform->parties[i].compiler && was_party_executed(test_case, i))
      return true;
  return false;
}

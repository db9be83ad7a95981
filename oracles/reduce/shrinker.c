#include "oracles/reduce/shrinker.h"

#include "engine/base/hash.h"
#include "oracles/executor/executor.h"
#include "oracles/model/signature_builder.h"
#include "oracles/reduce/reductions.h"

constexpr size_t CANDIDATES_PER_COMPILATION = 32;

struct candidate {
  const struct vffi_signature *signature;
  const struct platform *platform;
  uint64_t cost;
};

struct shrinker {
  struct toolchain_registry *registry;
  uint32_t witness_mask;
  GHashTable *tested_hashes;
  struct shrink_result best; /* the lowest-cost failure so far */
  /* The following fields are reset for each reduction step. */
  uint64_t best_cost;
  trait_set allowed_traits;
  /* A reduction that adds a trait can cause an unrelated failure. Such reductions are tried last, and are accepted only
   * if is_placement_equivalent returns true. */
  bool allows_new_traits;
  GArray *candidates; /* of struct candidate */
};

/* ---- Whether a candidate has the same failure ---- */

static bool has_new_trait(const struct shrinker *shrinker, const struct vffi_signature *signature,
                          const struct platform *platform) {
  return !has_traits(shrinker->allowed_traits | ROLE_TRAITS, get_signature_traits(signature, platform->level));
}

static bool has_same_compilers(const struct platform *platform, const size_t a[2], const size_t b[2]) {
  const struct party *parties = platform->parties;
  bool is_swapped = parties[a[0]].compiler != parties[b[0]].compiler;
  return parties[a[0]].compiler == parties[b[is_swapped]].compiler &&
         parties[a[1]].compiler == parties[b[!is_swapped]].compiler;
}

/* Whether each party in `symptom.accesses` places the culprit of `next` in the same locations as that of `previous`. */
static bool is_placement_equivalent(const struct evidence *previous, const struct evidence *next) {
  const struct symptom *a = &previous->symptom;
  const struct symptom *b = &next->symptom;
  if (!a->has_placement_mismatch || !b->has_placement_mismatch || a->culprit != b->culprit)
    return false;
  /* If a compiler reads a value from other locations than it writes, the read locations are arbitrary. */
  bool ignores_reader = b->accesses[0].access == ACCESS_WRITE && previous->verdict.kind == KIND_SELF;
  /* Vectors have their own ABI rules, even where their locations equal those of another type. */
  unsigned changed_features = previous->test_case->signature->features ^ next->test_case->signature->features;
  if (!ignores_reader && (changed_features & VFFI_HAS_VECTOR))
    return false;
  for (size_t i = 0; i < (ignores_reader ? 1 : 2); i++)
    if (a->accesses[i].party != b->accesses[i].party || a->accesses[i].access != b->accesses[i].access ||
        !has_same_placement(previous->test_case, b->accesses[i], next->test_case, b->accesses[i], b->culprit))
      return false;
  return true;
}

static trait_set get_value_type_traits(const struct test_case *test_case, size_t value_index) {
  return get_type_traits(get_value_type(test_case->signature, value_index), test_case->platform->level);
}

/* Whether all UNUSUAL_TRAITS of `previous` are EMPTY_MEMBER_TRAITS and occur either in the result or in the arguments,
 * and the UNUSUAL_TRAITS of `next` are a non-empty subset of those, in the same role. */
static bool has_same_empty_members(const struct test_case *previous, const struct test_case *next) {
  trait_set old_traits[2] = {}; /* of the result, and of the arguments */
  trait_set new_traits[2] = {};
  for (size_t i = 0; i <= previous->signature->count; i++)
    old_traits[i > 0] |= get_value_type_traits(previous, i) & UNUSUAL_TRAITS;
  for (size_t i = 0; i <= next->signature->count; i++)
    new_traits[i > 0] |= get_value_type_traits(next, i) & UNUSUAL_TRAITS;
  return (new_traits[0] | new_traits[1]) && !(old_traits[0] && old_traits[1]) &&
         has_traits(EMPTY_MEMBER_TRAITS, old_traits[0] | old_traits[1]) && has_traits(old_traits[0], new_traits[0]) &&
         has_traits(old_traits[1], new_traits[1]);
}

/* Whether `next` has the same failure as `shrinker->best`. A different sign is accepted only if the new culprit has the
 * type of the old culprit or an earlier value, has no traits, or differs only in an empty member's siblings. */
static bool is_same_symptom(const struct shrinker *shrinker, const struct evidence *next) {
  const struct evidence *previous = &shrinker->best.evidence;
  int old_culprit = previous->symptom.culprit;
  int new_culprit = next->symptom.culprit;
  if (has_same_empty_members(previous->test_case, next->test_case))
    return true;
  if (has_new_trait(shrinker, next->test_case->signature, next->test_case->platform))
    return is_placement_equivalent(previous, next);
  if (old_culprit == NO_VALUE || new_culprit == NO_VALUE)
    return true;
  if ((old_culprit == 0) != (new_culprit == 0)) /* the result and the arguments have separate classes */
    return false;
  FOR_EACH_POINTER (char, sign, next->symptom.signs)
    if (has_string(previous->symptom.signs, sign))
      return true;
  const struct vffi_type *type = get_value_type(next->test_case->signature, new_culprit);
  for (int i = 0; i <= old_culprit; i++)
    if (vf_is_same_type(type, get_value_type(previous->test_case->signature, i)))
      return true;
  trait_set old_traits = get_value_type_traits(previous->test_case, old_culprit);
  trait_set new_traits = get_value_type_traits(next->test_case, new_culprit);
  return !new_traits ||
         ((new_traits & EMPTY_MEMBER_TRAITS) && has_traits(STRUCTURE_TRAITS | TRAIT_FLOAT, old_traits ^ new_traits));
}

/* If `*test_case` has the same failure as `shrinker->best`, moves it to `shrinker->best` and returns true. */
static bool try_accept_candidate(struct shrinker *shrinker, struct test_case **test_case) {
  const struct verdict *previous = &shrinker->best.evidence.verdict;
  g_auto(owned_evaluation) evaluation = evaluate_test_case(*test_case);
  FOR_EACH (const struct verdict, verdict, evaluation.verdicts) {
    if (verdict->kind != previous->kind || verdict->ffi_party != previous->ffi_party ||
        (verdict->ffi_party == NO_PARTY &&
         !has_same_compilers((*test_case)->platform, verdict->parties, previous->parties)))
      continue;
    struct evidence evidence = collect_evidence(*test_case, verdict);
    if (is_same_symptom(shrinker, &evidence)) {
      clear_evidence(&shrinker->best.evidence);
      free_test_case(shrinker->best.test_case);
      shrinker->best.evidence = evidence;
      shrinker->best.test_case = g_steal_pointer(test_case);
      return true;
    }
    clear_evidence(&evidence);
  }
  return false;
}

/* ---- Candidate search ---- */

static uint64_t get_candidate_cost(const struct vffi_signature *signature, const struct platform *platform) {
  return (get_signature_cost(signature) * MAX_ISA_LEVELS) + (platform->level - platform->target->levels);
}

static void add_candidate(struct shrinker *shrinker, const struct vffi_signature *signature,
                          const struct platform *platform) {
  uint64_t cost = get_candidate_cost(signature, platform);
  if (cost < shrinker->best_cost && !(signature->features & platform->missing_features) &&
      (shrinker->allows_new_traits || !has_new_trait(shrinker, signature, platform)))
    APPEND(shrinker->candidates, (struct candidate){signature, platform, cost});
}

static void add_reduced_signature(void *context, const struct vffi_signature *reduced) {
  struct shrinker *shrinker = context;
  add_candidate(shrinker, reduced, shrinker->best.evidence.test_case->platform);
}

static int compare_candidate_costs(const void *left, const void *right) {
  const struct candidate *a = left;
  const struct candidate *b = right;
  return (a->cost > b->cost) - (a->cost < b->cost);
}

/* Fills `shrinker->candidates`, by ascending cost, with the reductions and lower ISA levels of `shrinker->best`. */
static void list_candidates(struct shrinker *shrinker, struct vffi_types *types) {
  const struct vffi_signature *signature = shrinker->best.evidence.test_case->signature;
  const struct platform *platform = shrinker->best.evidence.test_case->platform;
  shrinker->best_cost = get_candidate_cost(signature, platform);
  shrinker->allowed_traits = get_signature_traits(signature, platform->level) | TRAIT_FLOAT | TRAIT_MIXED;
  if (shrinker->best.evidence.verdict.kind == KIND_LAYOUT) /* layout depends on neither member names nor registers */
    shrinker->allowed_traits |= TRAIT_BIT_FIELD | TRAIT_OVERSIZE_VECTOR;
  g_array_set_size(shrinker->candidates, 0);
  visit_reductions(types, signature, add_reduced_signature, shrinker);
  for (const struct isa_level *level = platform->target->levels; level < platform->level; level++) {
    const struct platform *lower = get_platform(shrinker->registry, platform->target, level);
    if (lower)
      add_candidate(shrinker, signature, lower);
  }
  g_array_sort(shrinker->candidates, compare_candidate_costs); /* stable */
}

/* Executes one batch of `shrinker->candidates` from `*next_index` on. Returns whether one replaced `shrinker->best`. */
static bool test_next_candidates(struct shrinker *shrinker, size_t *next_index) {
  enum finding_kind kind = shrinker->best.evidence.verdict.kind;
  /* Each compiler crash needs a separate compilation, so a large batch saves no time. */
  size_t limit = kind == KIND_COMPILER_CRASH ? 2 : CANDIDATES_PER_COMPILATION;
  struct test_case *test_cases[CANDIDATES_PER_COMPILATION];
  size_t count = 0;
  while (count < limit && *next_index < shrinker->candidates->len) {
    const struct candidate *candidate = &g_array_index(shrinker->candidates, struct candidate, (*next_index)++);
    g_autoptr(owned_test_case) test_case = create_test_case(candidate->platform, candidate->signature);
    test_case->party_mask = shrinker->witness_mask;
    test_case->needs_placements = kind == KIND_DIVERGENCE; /* temporary copies can hide a placement difference */
    if (add_hash(shrinker->tested_hashes, combine_hash(test_case->hash, get_platform_index(test_case->platform))))
      test_cases[count++] = g_steal_pointer(&test_case);
  }
  execute_test_cases(shrinker->registry->context, test_cases, count, nullptr);
  bool was_accepted = false;
  for (size_t i = 0; i < count; i++) {
    if (!was_accepted && test_cases[i]->result.is_complete)
      was_accepted = try_accept_candidate(shrinker, &test_cases[i]);
    free_test_case(test_cases[i]);
  }
  return was_accepted;
}

static bool apply_lowest_cost_reduction(struct shrinker *shrinker, bool allows_new_traits) {
  struct vffi_types *types = require_allocation(vffi_types_new());
  shrinker->allows_new_traits = allows_new_traits;
  list_candidates(shrinker, types);
  bool was_reduced = false;
  size_t next_index = 0;
  while (!was_reduced && next_index < shrinker->candidates->len &&
         !is_cancelled(shrinker->registry->context->cancellation))
    was_reduced = test_next_candidates(shrinker, &next_index);
  vffi_types_free(types);
  return was_reduced;
}

static bool apply_reduction_with_new_traits(struct shrinker *shrinker) {
  if (!shrinker->best.evidence.symptom.has_placement_mismatch)
    return false;
  g_autoptr(owned_class) form = create_evidence_class(&shrinker->best.evidence);
  if (!apply_lowest_cost_reduction(shrinker, true))
    return false;
  if (!shrinker->best.form)
    shrinker->best.form = g_steal_pointer(&form);
  return true;
}

struct shrink_result shrink_test_case(struct toolchain_registry *registry, const struct evidence *original) {
  g_autoptr(GHashTable) tested_hashes = create_hash_set();
  g_autoptr(GArray) candidates = CREATE_ARRAY(struct candidate);
  struct shrinker shrinker = {.registry = registry,
                              .witness_mask = original->verdict.witness_mask,
                              .tested_hashes = tested_hashes,
                              .best.evidence = collect_evidence(original->test_case, &original->verdict),
                              .candidates = candidates};
  while (apply_lowest_cost_reduction(&shrinker, false) || apply_reduction_with_new_traits(&shrinker)) {
  }
  return shrinker.best;
}

void clear_shrink_result(struct shrink_result *result) {
  clear_evidence(&result->evidence);
  g_clear_pointer(&result->test_case, free_test_case);
  g_clear_pointer(&result->form, free_class);
}

#include "oracles/triage/fixed_classes.h"

#include "oracles/executor/executor.h"

/* Returns the mask of the parties of `platform` that can substitute for `known->parties`, or 0 if one has no
 * substitute. They must be in `known->versions`, except for the compilers in a class of libffi or a plugin. */
static uint32_t get_replay_party_mask(const struct known_entry *known, const struct platform *platform) {
  bool has_library = false;
  for (size_t i = 0; i < platform->party_count; i++)
    has_library |= platform->parties[i].library && is_party_in_ranges(known->versions, &platform->parties[i]);
  uint32_t party_mask = 0;
  FOR_EACH_POINTER (char, name, known->parties) {
    struct party_id recorded = parse_party_id(name);
    uint32_t substitute_mask = 0;
    for (size_t i = 0; i < platform->party_count; i++) {
      const struct party *party = &platform->parties[i];
      if (can_substitute_party(party->id, recorded) &&
          (is_party_in_ranges(known->versions, party) || (has_library && party->compiler)))
        substitute_mask |= get_party_bit(i);
    }
    if (!substitute_mask)
      return 0;
    party_mask |= substitute_mask;
  }
  return party_mask;
}

/* Returns a test case that re-executes `form`. Returns nullptr if `results` lacks its platform or parties or has a
 * finding of its class, or if `form` is nondeterministic. */
static struct test_case *create_replay(const struct results *results, const struct class *form) {
  const struct platform *platform =
      results->counters.platforms[get_level_index(form->pattern.target, form->level)].platform;
  uint32_t party_mask = platform && form->known ? get_replay_party_mask(form->known, platform) : 0;
  if (!party_mask || form->known->is_unsteady || find_class_finding(results, form->primary) ||
      g_str_has_prefix(form->pattern.sign, HEADER_LAYOUT_SIGN_PREFIX))
    return nullptr;
  struct test_case *replay = create_test_case_from_text(platform, form->signature);
  replay->party_mask = party_mask;
  replay->needs_placements = true; /* temporary copies can hide a placement difference */
  return replay;
}

static bool has_replay_passed(const struct test_case *replay) {
  if (!replay->result.is_complete || replay->party_mask & ~get_executed_parties_mask(replay))
    return false;
  g_auto(owned_evaluation) evaluation = evaluate_test_case(replay);
  return evaluation.verdicts->len == 0;
}

/* Re-executes each class that is its own `primary` if `uses_primaries`, and otherwise each form. Removes those that
 * fail from `results->fixed_classes`. */
static void remove_failing_classes(struct run_context *context, struct results *results, bool uses_primaries) {
  g_autoptr(GPtrArray) replays = g_ptr_array_new_with_free_func((GDestroyNotify)free_test_case);
  g_autoptr(GPtrArray) primaries = g_ptr_array_new(); /* parallel to `replays` */
  FOR_EACH_POINTER (struct class, class, results->classes) {
    void *primary = (void *)class->primary;
    if ((primary == class) != uses_primaries || !g_ptr_array_find(results->fixed_classes, primary, nullptr))
      continue;
    struct test_case *replay = create_replay(results, class);
    if (replay) {
      g_ptr_array_add(replays, replay);
      g_ptr_array_add(primaries, primary);
    } else {
      g_ptr_array_remove(results->fixed_classes, primary);
    }
  }
  execute_test_cases(context, (struct test_case **)replays->pdata, replays->len, nullptr);
  for (size_t i = 0; i < replays->len; i++)
    if (!has_replay_passed(replays->pdata[i]))
      g_ptr_array_remove(results->fixed_classes, primaries->pdata[i]);
}

void find_fixed_classes(struct run_context *context, struct results *results) {
  FOR_EACH_POINTER (struct class, class, results->classes)
    if (class->known && class->primary == class)
      g_ptr_array_add(results->fixed_classes, class);
  remove_failing_classes(context, results, true);
  remove_failing_classes(context, results, false);
}

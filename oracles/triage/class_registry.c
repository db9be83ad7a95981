#include "oracles/triage/class_registry.h"

GPtrArray *create_class_registry() {
  return g_ptr_array_new_with_free_func((GDestroyNotify)free_class);
}

/* Whether `class` is not known, or `class->known->versions` includes the parties at fault. It never includes vffi. */
static bool is_version_covered(const struct class *class, const struct evidence *evidence) {
  const struct party *parties = evidence->test_case->platform->parties;
  const struct verdict *verdict = &evidence->verdict;
  if (!class->known)
    return true;
  if (verdict->ffi_party != NO_PARTY)
    return is_party_in_ranges(class->known->versions, &parties[verdict->ffi_party]);
  return is_party_in_ranges(class->known->versions, &parties[verdict->parties[0]]) &&
         is_party_in_ranges(class->known->versions, &parties[verdict->parties[1]]);
}

static bool has_pattern_traits(const struct class_pattern *pattern, const struct evidence *evidence) {
  const struct vffi_signature *signature = evidence->test_case->signature;
  const struct isa_level *level = evidence->test_case->platform->level;
  int culprit = evidence->symptom.culprit;
  return has_traits(culprit == NO_VALUE ? 0 : get_value_traits(signature, culprit, level), pattern->culprit_traits) &&
         has_traits(get_non_culprit_traits(signature, level, culprit), pattern->other_traits);
}

/* Whether a value before the culprit has `pattern->culprit_traits`. A value with UNUSUAL_TRAITS can be passed correctly
 * but change the location of a later argument, which becomes the culprit. */
static bool has_trigger_before_culprit(const struct class_pattern *pattern, const struct evidence *evidence) {
  const struct test_case *test_case = evidence->test_case;
  for (int i = 0; (pattern->culprit_traits & UNUSUAL_TRAITS) && i < evidence->symptom.culprit; i++)
    if (has_traits(get_value_traits(test_case->signature, i, test_case->platform->level), pattern->culprit_traits))
      return true;
  return false;
}

static bool is_pattern_match(const struct class_pattern *pattern, const struct evidence *evidence) {
  const char *first_sign = get_first_sign(evidence);
  if (pattern->target != evidence->test_case->platform->target || pattern->kind != evidence->verdict.kind)
    return false;
  if (has_string(pattern->displaced_signs, first_sign) && has_trigger_before_culprit(pattern, evidence))
    return true;
  return (has_string(evidence->symptom.signs, pattern->sign) || has_string(pattern->other_signs, first_sign)) &&
         has_pattern_traits(pattern, evidence);
}

/* Scores `pattern` by trait count. `other_traits` has less weight, since large signatures match it by coincidence. */
static int get_pattern_specificity(const struct class_pattern *pattern) {
  return (64 * __builtin_popcountl(pattern->culprit_traits)) + __builtin_popcountl(pattern->other_traits);
}

struct class *find_matching_class(const GPtrArray *classes, const struct evidence *evidence) {
  struct class *best = nullptr;
  FOR_EACH_POINTER (struct class, class, classes)
    if (is_pattern_match(&class->pattern, evidence) && is_version_covered(class, evidence) &&
        (!best || get_pattern_specificity(&class->pattern) > get_pattern_specificity(&best->pattern)))
      best = class;
  return best;
}

struct class *add_minimal_class(GPtrArray *classes, const struct evidence *minimal) {
  struct class *class = create_evidence_class(minimal);
  FOR_EACH_POINTER (struct class, other, classes)
    if (other->known && g_str_equal(other->id, class->id) && is_version_covered(other, minimal))
      convert_class_to_form(class, other);
  g_ptr_array_add(classes, class);
  return class;
}

void add_pattern_sign(struct class *class, const struct evidence *original) {
  if (!original->symptom.has_placement_mismatch)
    return;
  if (has_pattern_traits(&class->pattern, original))
    append_unique_string(class->pattern.other_signs, get_first_sign(original));
  else if (has_trigger_before_culprit(&class->pattern, original))
    append_unique_string(class->pattern.displaced_signs, get_first_sign(original));
}

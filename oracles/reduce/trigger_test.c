#include "oracles/compare/testing/recording.h"
#include "oracles/reduce/reductions.h"
#include "testing/test.h"

/* `expected` is the signature of `recording` with its trigger replaced, or nullptr if it has no trigger. */
static void assert_recheck_signature(const char *recording, const char *expected) {
  g_auto(owned_evidence) evidence = load_evidence(recording, 0);
  g_autoptr(owned_class) class = create_evidence_class(&evidence);
  const struct vffi_signature *signature =
      remove_trigger(evidence.test_case->types, &class->pattern, evidence.test_case, evidence.symptom.culprit);
  g_autofree char *actual = signature ? g_strchomp(g_strdelimit(vffi_print(signature), "\n", ' ')) : nullptr;
  require(g_strcmp0(actual, expected) == 0, "the recheck signature of [%s] is '%s'; expected '%s'", recording,
          actual ? actual : "(none)", expected ? expected : "(none)");
}

TEST(a_recheck_replaces_a_vector_trigger_with_long) {
  assert_recheck_signature("one-float-lane", "void f(long);");
}

TEST(a_recheck_replaces_only_the_members_that_have_the_class_traits) {
  assert_recheck_signature("flexible-array-in-larger-signature",
                           "struct s0 { long m0; double m1; long m2; }; void f(float, struct s0);");
}

TEST(a_recheck_replaces_a_trigger_in_an_argument_before_the_culprit) {
  assert_recheck_signature("displaced-argument", "struct s0 { long m0; }; void f(struct s0, long);");
}

TEST(a_trigger_is_found_without_a_culprit) {
  assert_recheck_signature("aligned-bit-field", "struct s0 { int m0; long m1; }; void f(struct s0);");
}

TEST(a_signature_without_traits_has_no_trigger) {
  assert_recheck_signature("injected-vffi-crash", nullptr);
}

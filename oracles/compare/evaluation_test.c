/* Party indices refer to the `parties` line of each recording in testing/recordings.txt. */
#include "oracles/compare/testing/recording.h"
#include "testing/test.h"

static void append_party_mask(GString *text, const char *label, uint32_t mask) {
  g_string_append(text, mask ? label : "");
  for (; mask; mask &= mask - 1)
    g_string_append_printf(text, "%d", __builtin_ctz(mask));
}

/* `expected` lists the verdict count, each verdict, and each nonzero party mask as a string of party indices. */
static void assert_evaluation(const char *recording, const char *expected) {
  const struct test_case *test_case = load_recording(recording);
  g_auto(owned_evaluation) evaluation = evaluate_test_case(test_case);
  g_autoptr(GString) actual = g_string_new("");
  g_string_printf(actual, "%u", evaluation.verdicts->len);
  FOR_EACH (const struct verdict, verdict, evaluation.verdicts) {
    g_string_append_printf(actual, "; %s %zu-%zu", finding_kind_names[verdict->kind], verdict->parties[0],
                           verdict->parties[1]);
    append_party_mask(actual, " against ", verdict->ffi_party == NO_PARTY ? 0 : get_party_bit(verdict->ffi_party));
    append_party_mask(actual, " witnesses ", verdict->witness_mask);
  }
  append_party_mask(actual, "; confirmed ", evaluation.confirmed_mask);
  append_party_mask(actual, "; refused_as_observed ", evaluation.refused_as_observed);
  append_party_mask(actual, "; refused_as_failing ", evaluation.refused_as_failing);
  append_party_mask(actual, "; refused_for_other_versions ", evaluation.refused_for_other_versions);
  append_party_mask(actual, "; passed ", get_passed_mask(test_case, &evaluation));
  assert_string_equal(actual->str, expected);
}

TEST(compilers_and_vffi_that_agree_have_no_verdict) {
  assert_evaluation("agreement", "0; confirmed 45; passed 012345");
}

TEST(different_placements_are_a_divergence_that_justifies_the_refusal) {
  assert_evaluation("one-float-lane",
                    "1; divergence 0-2 witnesses 02; confirmed 6789; refused_as_observed 45; passed 6789");
}

TEST(different_placements_are_a_divergence_even_if_all_calls_pass) {
  assert_evaluation("injected-accidental-pass", "1; divergence 0-1 witnesses 01");
}

TEST(a_crash_between_two_compilers_is_a_divergence) {
  assert_evaluation("result-crash", "1; divergence 0-1 witnesses 01; confirmed 23; passed 23");
}

TEST(different_sizes_are_a_layout_verdict) {
  assert_evaluation("aligned-bit-field", "1; layout 0-1 witnesses 01");
}

TEST(a_compiler_that_cannot_call_itself_is_not_an_oracle) {
  assert_evaluation("union-with-hole", "1; self 1-1 witnesses 1; confirmed 23; passed 23");
}

TEST(a_compiler_that_crashes_is_not_an_oracle) {
  assert_evaluation("compiler-crash", "1; compiler-crash 1-1 witnesses 1; confirmed 23; passed 23");
}

TEST(an_out_of_bounds_access_is_a_convention_verdict) {
  assert_evaluation("overread", "1; convention 0-0 witnesses 0");
}

TEST(each_failing_call_mode_of_a_library_is_a_subject_verdict) {
  assert_evaluation("libffi-wrapped-long-double",
                    "2; subject 2-0 against 2 witnesses 012; subject 0-3 against 3 witnesses 013; passed 01");
}

TEST(failures_of_generated_code_and_the_interpreter_share_one_verdict) {
  assert_evaluation("injected-vffi-crash", "1; subject 2-0 against 2 witnesses 01234567; passed 01");
}

TEST(a_runner_exit_produces_one_verdict_and_no_passing_party) {
  assert_evaluation("injected-runner-death", "1; subject 0-2 against 2 witnesses 01234567");
}

TEST(refusing_an_uncontested_signature_is_a_wrong_refusal) {
  assert_evaluation("injected-refusal", "1; wrong-refusal 0-2 against 4 witnesses 0123456789; passed 0123");
}

TEST(accepting_a_contested_signature_is_a_wrong_refusal) {
  assert_evaluation("injected-acceptance",
                    "2; divergence 0-1 witnesses 01; wrong-refusal 0-1 against 2 witnesses 01234567; confirmed 4567");
}

TEST(refusing_a_type_that_a_modelled_compiler_supports_is_a_wrong_refusal) {
  assert_evaluation("injected-unsupported-type", "1; wrong-refusal 0-0 against 2 witnesses 01234567; passed 01");
}

TEST(a_vffi_unreliable_refusal_is_not_a_verdict_with_one_optimization_level) {
  assert_evaluation("injected-unreliable", "0; passed 01");
}

TEST(a_compiler_self_failure_justifies_a_vffi_unreliable_refusal) {
  assert_evaluation("injected-confirmed-unreliable", "1; self 1-1 witnesses 1; refused_as_failing 23");
}

TEST(the_profile_of_an_untested_compiler_version_justifies_a_refusal) {
  assert_evaluation("win64-float16", "0; confirmed 4567; refused_for_other_versions 23; passed 014567");
}

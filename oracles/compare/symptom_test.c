#include "oracles/compare/explanation.h"
#include "oracles/compare/testing/recording.h"
#include "testing/test.h"

typedef struct finding owned_finding;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_finding, free_finding)

static void assert_symptom(const char *recording, size_t verdict_index, int culprit, const char *signs,
                           const char *class_id) {
  g_auto(owned_evidence) evidence = load_evidence(recording, verdict_index);
  g_autofree char *actual_signs = join_strings(evidence.symptom.signs, "; ");
  g_autoptr(owned_class) class = create_evidence_class(&evidence);
  assert_int_equal(evidence.symptom.culprit, culprit);
  assert_string_equal(actual_signs, signs);
  assert_string_equal(class->id, class_id);
}

TEST(a_sign_names_the_location_kind_that_each_family_reads) {
  assert_symptom("one-float-lane", 0, 1, "clang:gpr gcc:stack", "1-d64a942806");
}

TEST(the_sign_of_a_result_in_memory_has_the_location_kind_reference) {
  assert_symptom("one-float-lane-result", 0, 0, "clang:gpr gcc:reference", "1-664e010026");
}

TEST(each_mismatched_location_pair_of_the_culprit_produces_a_sign) {
  assert_symptom("flexible-array-in-larger-signature", 0, 2, "clang:stack gcc:gpr; clang:stack gcc:vector",
                 "1-dcfbcbe705");
}

TEST(the_culprit_is_the_first_value_with_different_locations) {
  assert_symptom("displaced-argument", 0, 2, "clang:gpr gcc:gpr", "1-f9c8d26b92");
}

TEST(a_callee_that_drops_argument_bytes_has_the_misreads_sign) {
  assert_symptom("union-with-hole", 0, 1, "clang:misreads", "1-8f8550e8f5");
}

TEST(a_self_failure_has_the_misreads_sign_even_without_placement_data) {
  assert_symptom("injected-confirmed-unreliable", 0, 1, "clang:misreads", "1-8f8550e8f5");
}

TEST(a_layout_mismatch_has_no_culprit) {
  assert_symptom("aligned-bit-field", 0, NO_VALUE, "clang:layout gcc:layout", "1-80e40e75d2");
}

TEST(the_sign_of_a_compiler_crash_names_one_compiler_family) {
  assert_symptom("compiler-crash", 0, NO_VALUE, "clang:crash", "1-cfeed0c6c3");
}

TEST(the_sign_of_a_crashed_call_names_the_fault_for_both_compiler_families) {
  assert_symptom("result-crash", 0, NO_VALUE, "clang:crash gcc:crash", "1-0047acbe99");
}

TEST(a_convention_sign_names_the_violated_rule) {
  assert_symptom("overread", 0, NO_VALUE, "clang:out-of-bounds clang:out-of-bounds", "1-f0c69ae03d");
}

TEST(a_sign_for_a_library_omits_the_family_of_the_oracle) {
  assert_symptom("libffi-wrapped-long-double", 0, 0, "compiler:x87 libffi-call:gpr", "1-32e552510a");
}

TEST(the_sign_of_a_closure_result_mismatch_names_the_location_that_the_oracle_reads) {
  assert_symptom("libffi-wrapped-long-double", 1, 0, "libffi-closure:misses-x87", "1-32d5f9d6df");
}

TEST(a_wrong_refusal_with_equal_placements_has_the_alike_sign) {
  assert_symptom("injected-refusal", 0, NO_VALUE, "clang:alike gcc:alike", "1-0e356a5cf1");
}

TEST(an_explanation_lists_the_mismatched_bytes_and_both_placements) {
  g_auto(owned_evidence) evidence = load_evidence("one-float-lane", 0);
  g_autoptr(owned_finding) finding = explain_verdict(&evidence, nullptr);
  g_autofree char *explanation = join_strings(finding->explanation, "\n");
  assert_string_equal(
      explanation,
      "gcc-16 -O0 calls clang-22 -O0: argument 1 (v1f), field [0]: expected 01 02 03 04, received d6 36 56 55\n"
      "gcc-16 -O0 reads argument 1 (v1f): bytes 0..3 at sp+0\n"
      "clang-22 -O0 reads argument 1 (v1f): bytes 0..3 in rdi");
  assert_string_equal(g_array_index(finding->views[0].spans, struct byte_span, 0).location_name, "sp+0");
  assert_string_equal(g_array_index(finding->views[1].spans, struct byte_span, 0).location_name, "rdi");
}

TEST(a_finding_explains_a_layout_mismatch) {
  g_auto(owned_evidence) evidence = load_evidence("aligned-bit-field", 0);
  g_autoptr(owned_finding) finding = explain_verdict(&evidence, nullptr);
  assert_string_equal(get_string(finding->explanation, 0),
                      "the size of struct s1: 32 for gcc-16 -O0, 16 for clang-22 -O0");
}

TEST(a_library_finding_records_only_the_library_version) {
  g_auto(owned_evidence) evidence = load_evidence("libffi-wrapped-long-double", 0);
  g_autoptr(owned_finding) finding = explain_verdict(&evidence, nullptr);
  g_autofree char *parties = join_strings(finding->parties, "; ");
  g_autofree char *versions = join_strings(finding->versions, ", ");
  assert_string_equal(parties, "libffi-3.4 call; gcc-16 -O0");
  assert_string_equal(versions, "libffi 3.4");
}

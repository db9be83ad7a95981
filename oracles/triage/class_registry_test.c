#include "oracles/triage/class_registry.h"

#include "oracles/compare/testing/recording.h"
#include "oracles/support/files.h"
#include "oracles/triage/known_list.h"
#include "testing/test.h"

static GPtrArray *classes;

SET_UP(create_empty_registry) {
  classes = create_class_registry();
}

static struct class *add_recorded_class(const char *recording) {
  g_auto(owned_evidence) evidence = load_evidence(recording, 0);
  return add_minimal_class(classes, &evidence);
}

static struct class *match_recording(const char *recording) {
  g_auto(owned_evidence) evidence = load_evidence(recording, 0);
  return find_matching_class(classes, &evidence);
}

static struct class *add_sysv_class(const char *sign, int culprit, const char *text) {
  struct vffi_types *types = vffi_types_new();
  const struct target *target = find_target("x86_64-sysv");
  struct class *class = create_class(target, target->levels, KIND_DIVERGENCE, sign, culprit,
                                     vffi_parse_for(types, target->abi, text, strlen(text))->signature);
  vffi_types_free(types);
  g_ptr_array_add(classes, class);
  return class;
}

static void set_known_versions(struct class *class, const char *text) {
  struct known_entry *known = add_known_entry(class);
  memset(known->versions, 0, sizeof known->versions);
  assert_true(parse_version_ranges(text, known->versions, nullptr));
}

TEST(the_cause_lists_the_sign_and_the_traits_of_the_culprit_and_of_other_values) {
  assert_string_equal(add_recorded_class("flexible-array")->cause,
                      "clang:stack gcc:gpr on argument+aggregate+flexible");
  assert_string_equal(add_recorded_class("displaced-argument")->cause,
                      "clang:gpr gcc:gpr on argument with argument+aggregate+unnamed-bits");
  assert_string_equal(add_recorded_class("aligned-bit-field")->cause,
                      "clang:layout gcc:layout with aggregate+bit-field+aligned");
}

TEST(a_null_signature_has_the_same_class_as_a_void_function_without_parameters) {
  const struct class *expected = add_sysv_class("sign", NO_VALUE, "void f(void);");
  g_autoptr(owned_class) class =
      create_class(expected->pattern.target, expected->level, KIND_DIVERGENCE, "sign", NO_VALUE, nullptr);
  assert_string_equal(class->id, expected->id);
  assert_string_equal(class->signature, expected->signature);
}

TEST(a_class_matches_a_larger_signature_with_its_sign_and_traits) {
  const struct class *class = add_recorded_class("flexible-array");
  assert_ptr_equal(match_recording("flexible-array-in-larger-signature"), class);
}

TEST(a_class_matches_any_sign_of_the_culprit) {
  const struct class *class =
      add_sysv_class("clang:stack gcc:vector", 1, "struct s { double a; long b[]; }; void f(struct s);");
  assert_ptr_equal(match_recording("flexible-array-in-larger-signature"), class);
  assert_null(match_recording("flexible-array"));
}

TEST(a_class_does_not_match_another_trait_role_kind_or_target) {
  add_sysv_class("clang:stack gcc:gpr", 1, "union u { long a; }; void f(union u);");
  add_sysv_class("clang:stack gcc:gpr", 0, "struct s { long a; long b[]; }; struct s f(void);");
  add_recorded_class("flexible-array")->pattern.kind = KIND_SELF;
  add_recorded_class("flexible-array")->pattern.target = find_target("x86_64-win64");
  assert_null(match_recording("flexible-array"));
}

TEST(traits_of_the_culprit_are_more_specific_than_those_of_other_values) {
  add_sysv_class("clang:stack gcc:gpr", 1, "void f(long);");
  const struct class *with_float = add_sysv_class("clang:stack gcc:gpr", 2, "void f(float, long);");
  assert_ptr_equal(match_recording("flexible-array-in-larger-signature"), with_float);
  const struct class *aggregate = add_sysv_class("clang:stack gcc:gpr", 1, "struct s { long a; }; void f(struct s);");
  assert_ptr_equal(match_recording("flexible-array-in-larger-signature"), aggregate);
}

TEST(a_known_class_matches_only_if_both_compilers_are_in_its_version_ranges) {
  static const struct {
    const char *versions;
    bool should_match;
  } cases[] = {{"gcc 12-, clang 14-", true},
               {"gcc 16, clang 22", true},
               {"gcc 16.2, clang 19-22.1.8", true},
               {"gcc 12-15, clang 14-", false},
               {"gcc 16, clang 19-22.1.7", false},
               {"gcc 16, clang 23-", false},
               {"gcc 12-", false}};
  struct class *class = add_recorded_class("flexible-array");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    set_known_versions(class, cases[i].versions);
    require((match_recording("flexible-array") == class) == cases[i].should_match,
            "expected the class with versions '%s' %s recording [flexible-array]", cases[i].versions,
            cases[i].should_match ? "to match" : "not to match");
  }
}

TEST(a_known_class_of_a_library_ignores_the_compiler_version) {
  struct class *class = add_recorded_class("libffi-wrapped-long-double");
  set_known_versions(class, "libffi 3.4-3.8.0");
  assert_ptr_equal(match_recording("libffi-wrapped-long-double"), class);
  set_known_versions(class, "libffi 3.5-, gcc 16");
  assert_null(match_recording("libffi-wrapped-long-double"));
}

TEST(a_known_class_never_matches_a_vffi_subject_verdict) {
  set_known_versions(add_recorded_class("injected-vffi-crash"), "vffi 0-, gcc 16");
  assert_null(match_recording("injected-vffi-crash"));
}

TEST(a_new_class_with_a_known_id_is_a_form_only_within_the_known_versions) {
  struct class *known = add_recorded_class("flexible-array");
  set_known_versions(known, "gcc 12, clang 14");
  const struct class *regression = add_recorded_class("flexible-array");
  assert_ptr_equal(regression->primary, regression);
  assert_null(regression->known);
  set_known_versions(known, "gcc 12-, clang 14-");
  const struct class *form = add_recorded_class("flexible-array");
  assert_ptr_equal(form->primary, known);
  assert_non_null(form->known);
}

TEST(a_class_records_an_additional_sign_of_a_culprit_with_matching_traits) {
  struct class *class =
      add_sysv_class("clang:stack gcc:vector", 1, "struct s { double a; long b[]; }; void f(struct s);");
  g_auto(owned_evidence) evidence = load_evidence("flexible-array", 0);
  add_pattern_sign(class, &evidence);
  assert_true(has_string(class->pattern.other_signs, "clang:stack gcc:gpr"));
  assert_ptr_equal(find_matching_class(classes, &evidence), class);
}

TEST(a_class_records_the_sign_of_an_argument_that_its_trigger_displaces) {
  struct class *class =
      add_sysv_class("clang:vector gcc:gpr", 1, "struct s { long : 1; double a; }; void f(struct s);");
  g_auto(owned_evidence) evidence = load_evidence("displaced-argument", 0);
  assert_null(find_matching_class(classes, &evidence));
  add_pattern_sign(class, &evidence);
  assert_true(has_string(class->pattern.displaced_signs, "clang:gpr gcc:gpr"));
  assert_ptr_equal(find_matching_class(classes, &evidence), class);
}

/* Writes a known-class case file, with the header lines `keys`, for a struct of `member_type` and a flexible array. */
static void write_known_class_file(const char *directory, const char *member_type, const char *keys) {
  g_autofree char *path = g_strdup_printf("%s/%s.h", directory, member_type);
  g_autofree char *text = g_strdup_printf("// target: x86_64-sysv\n// isa: sse2\n// class: 1-dcfbcbe705\n"
                                          "// kind: divergence\n// parties: gcc-12 -O0; clang-22 -O0\n%s"
                                          "struct s0 { %s m0; long m1[]; };\nvoid f(struct s0);\n",
                                          keys, member_type);
  assert_true(create_directories(directory, nullptr) && write_file(path, text, -1, nullptr));
}

TEST(the_primary_class_of_a_known_id_is_the_one_whose_pattern_hashes_to_that_id) {
  g_autofree char *directory = g_build_filename(g_getenv("TEST_TMPDIR"), "forms", nullptr);
  write_known_class_file(directory, "double",
                         "// sign: clang:stack gcc:vector\n// culprit: 1\n// versions: gcc 12-, clang 14-\n");
  write_known_class_file(directory, "long",
                         "// sign: clang:stack gcc:gpr\n// culprit: 1\n// versions: gcc 12-, clang 14-\n");
  assert_true(load_known_classes(directory, classes, nullptr));
  const struct class *form = classes->pdata[0];
  assert_true(form->known->is_form);
  assert_ptr_equal(form->primary, classes->pdata[1]);
  assert_ptr_equal(match_recording("flexible-array"), form->primary);
}

TEST(an_invalid_known_file_is_an_error_that_names_the_file_and_the_key) {
  static const char *const cases[][2] = {
      {"// versions: gcc 12\n", "long.h: a known class requires a '// sign:' line"},
      {"// sign: s\n// versions: gcc 12\n// culprit: 2\n", "long.h: 'culprit' is 2; expected an index from -1 to 1"},
      {"// sign: s\n// versions: gcc 12\n// culprit: first\n", "long.h: 'culprit' is first; expected an index"},
      {"// sign: s\n// versions: gcc 12\n// class: 1-0123456789abcdef\n", "long.h: 'class' is '1-0123456789abcdef'"},
      {"// sign: s\n// versions: gcc twelve\n", "long.h: 'versions' is 'gcc twelve'"}};
  g_autofree char *directory = g_build_filename(g_getenv("TEST_TMPDIR"), "invalid", nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = nullptr;
    write_known_class_file(directory, "long", cases[i][0]);
    assert_false(load_known_classes(directory, classes, &error));
    assert_contains(error->message, cases[i][1]);
  }
}

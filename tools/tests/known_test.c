/* Tests that the minimal signature of each known class reproduces with its recorded compilers, in abifuzz and in the
 * standalone reproducer, and produces no vffi finding. */
#include "oracles/input/case_file.h"
#include "tools/tests/command.h"

/* Asserts that vffi refuses the signature in `file`, whose compiler crash is intermittent and so may not reproduce. */
static void assert_signature_refused(const struct case_file *file) {
  struct vffi_target target = {.abi = file->target->abi,
                               .isa = find_isa_level(file->target, file->values[KEY_ISA])->isa};
  struct vffi_error error;
  assert_null(vffi_plan_new(file->functions->signature, target, &error));
  assert_contains(error.message, "Clang miscompiles or crashes");
}

static void known_class_reproduces(const void *path) {
  g_auto(case_file) file = {};
  g_autoptr(GError) error = nullptr;
  require(read_case_file(&file, path, &error), "%s", error->message);
  assert_contains(file.text, "\n// rule: ");
  g_autoptr(GPtrArray) tokens = create_string_list(); /* compiler names alternate with -O levels */
  append_tokens(tokens, file.values[KEY_PARTIES], " ;");
  for (size_t i = 0; i < tokens->len; i += 2)
    skip_unless_available(get_string(tokens, i), file.values[KEY_ISA]);
  if (file.values[KEY_UNSTEADY]) {
    assert_signature_refused(&file);
    return;
  }
  ABIFUZZ("repro", path, "--ffi", "none", "--json");
  assert_exit_status(1);
  const json_t *finding = assert_finding(file.values[KEY_KIND]);
  assert_string_equal(require_json_string(finding, "class"), file.values[KEY_CLASS]);
  assert_true(json_is_true(json_object_get(finding, "known")));
  assert_reproducer_fails(require_json_string(finding, "folder"));
}

SET_UP(register_known_classes) {
  g_autoptr(GPtrArray) paths = create_string_list();
  g_autoptr(GError) error = nullptr;
  require(list_files("corpus/known", ".h", paths, &error), "%s", error->message);
  assert_true(paths->len > 0);
  FOR_EACH_POINTER (const char, path, paths)
    register_test(format_string("known_class_reproduces/%s", path), known_class_reproduces, g_intern_string(path));
}

/* `gcc` is the name of a GCC executable, or nullptr for the default compilers. */
static void known_classes_have_no_vffi_findings(const void *gcc) {
  skip_unless_available(gcc ? gcc : "gcc", "neon");
  skip_unless_available("clang-22", "neon");
  ABIFUZZ("check", "corpus/known", "--json", gcc ? "--cc" : nullptr, gcc, "--cc", "clang-22");
  assert_exit_status(1);
  for (size_t i = 0; i < get_finding_count(); i++) {
    assert_false(has_party(get_finding(i), "vffi"));
    assert_true(json_is_true(json_object_get(get_finding(i), "known")));
  }
}
TEST_WITH(known_classes_have_no_vffi_findings, "default", nullptr)
TEST_WITH(known_classes_have_no_vffi_findings, "gcc-12", "gcc-12")

#include "oracles/triage/known_list.h"

#include <stdlib.h>

#include "oracles/input/case_file.h"
#include "oracles/support/files.h"

/* Appends the items of a semicolon-separated `text`, which may be nullptr, without their leading spaces. */
static void append_list_items(GPtrArray *list, const char *text) {
  g_autoptr(GPtrArray) items = create_string_list();
  append_tokens(items, text ? text : "", ";");
  FOR_EACH_POINTER (char, item, items)
    append_string(list, item + strspn(item, " "));
}

[[nodiscard]] static bool validate_required_keys(const struct case_file *file, GError **error) {
  static const enum case_key keys[] = {KEY_TARGET, KEY_ISA, KEY_CLASS, KEY_KIND, KEY_SIGN, KEY_PARTIES, KEY_VERSIONS};
  char *const *values = file->values;
  if (values[KEY_PARTIES] && values[KEY_SIGN] && !values[KEY_VERSIONS] && strstr(values[KEY_PARTIES], "vffi"))
    return set_error(error,
                     "'parties' includes vffi, and a known list cannot suppress a vffi finding; its value is '%.80s'",
                     values[KEY_PARTIES]);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (!values[keys[i]] || !file->target)
      return set_error(error, "a known class requires a '// %s:' line", case_key_names[keys[i]]);
  return true;
}

[[nodiscard]] static bool add_known_class(const struct case_file *file, GPtrArray *classes, GError **error) {
  char *const *values = file->values;
  if (!validate_required_keys(file, error))
    return false;
  enum finding_kind kind = parse_finding_kind(values[KEY_KIND]);
  if (kind == FINDING_KIND_COUNT)
    return set_error(error, "'kind' is '%.40s'; expected a finding kind, such as 'divergence'", values[KEY_KIND]);
  const struct vffi_signature *minimal = file->functions->signature;
  char *culprit_end = nullptr;
  long culprit = values[KEY_CULPRIT] ? strtol(values[KEY_CULPRIT], &culprit_end, 10) : NO_VALUE;
  if (culprit < NO_VALUE || culprit > (long)minimal->count || (culprit_end && culprit_end == values[KEY_CULPRIT]))
    return set_error(error, "'culprit' is %.40s; expected an index from -1 to %zu", values[KEY_CULPRIT],
                     minimal->count);
  struct class *class = create_class(file->target, find_isa_level(file->target, values[KEY_ISA]), kind,
                                     values[KEY_SIGN], (int)culprit, minimal);
  g_ptr_array_add(classes, class);
  struct known_entry *known = add_known_entry(class);
  known->is_form = !g_str_equal(class->id, values[KEY_CLASS]);
  known->is_unsteady = values[KEY_UNSTEADY] != nullptr;
  known->title = g_strdup(values[KEY_TITLE]);
  known->versions_text = g_strdup(values[KEY_VERSIONS]);
  append_list_items(known->parties, values[KEY_PARTIES]);
  append_list_items(class->pattern.other_signs, values[KEY_OTHER_SIGNS]);
  append_list_items(class->pattern.displaced_signs, values[KEY_VICTIM_SIGNS]);
  if (g_strlcpy(class->id, values[KEY_CLASS], sizeof class->id) >= sizeof class->id ||
      class->id[strspn(class->id, "0123456789abcdef-")])
    return set_error(error, "'class' is '%.40s'; expected a class id, such as '1-d64a942806'", values[KEY_CLASS]);
  return parse_version_ranges(values[KEY_VERSIONS], known->versions, error);
}

/* Sets each class's `primary` to the first of `classes` with its id, preferring one whose pattern hashes to that id. */
static void assign_primary_classes(GPtrArray *classes) {
  FOR_EACH_POINTER (struct class, class, classes) {
    const struct class *primary = nullptr;
    FOR_EACH_POINTER (struct class, other, classes)
      if (g_str_equal(other->id, class->id) && (!primary || (primary->known->is_form && !other->known->is_form)))
        primary = other;
    class->primary = primary;
  }
}

bool load_known_classes(const char *directory, GPtrArray *classes, GError **error) {
  g_autoptr(GPtrArray) paths = create_string_list();
  g_autofree char *report_path = g_build_filename(directory, "run.json", nullptr);
  g_autofree char *findings = g_build_filename(directory, "findings", nullptr);
  /* In a stored run only the findings are classes; its corpus also contains case files. */
  bool is_run = g_file_test(report_path, G_FILE_TEST_EXISTS);
  if (is_run && !g_file_test(findings, G_FILE_TEST_EXISTS))
    return true;
  if (!list_files(is_run ? findings : directory, ".h", paths, error))
    return false;
  FOR_EACH_POINTER (char, path, paths) {
    g_auto(case_file) file = {};
    if (!read_case_file(&file, path, error))
      return false;
    if (!add_known_class(&file, classes, error)) {
      g_prefix_error(error, "%s: ", file.name);
      return false;
    }
  }
  assign_primary_classes(classes);
  return true;
}

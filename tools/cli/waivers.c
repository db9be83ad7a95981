#include "tools/cli/waivers.h"

#include <fnmatch.h>

#include "oracles/model/party_id.h"

struct waivers create_waivers(const GPtrArray *skip_patterns) {
  return (struct waivers){skip_patterns, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
}

void clear_waivers(struct waivers *waivers) {
  g_hash_table_unref(waivers->function_names);
  g_hash_table_unref(waivers->classes_by_id);
}

static void add_class_under_id(struct waivers *waivers, const char *id, struct class *listed) {
  if (!g_hash_table_contains(waivers->classes_by_id, id))
    g_hash_table_insert(waivers->classes_by_id, g_strdup(id), g_ptr_array_new());
  g_ptr_array_add(g_hash_table_lookup(waivers->classes_by_id, id), listed);
}

void add_waived_classes(struct waivers *waivers, const GPtrArray *classes, size_t builtin_count) {
  for (size_t i = builtin_count; i < classes->len; i++) {
    struct class *listed = classes->pdata[i];
    add_class_under_id(waivers, listed->id, listed);
    /* If the built-in list has the same pattern under another id, as it can for a list that was saved with --blind,
     * findings get the built-in id. */
    for (size_t k = 0; k < builtin_count; k++) {
      const struct class *builtin = classes->pdata[k];
      if (builtin->pattern.target == listed->pattern.target && builtin->pattern.kind == listed->pattern.kind &&
          g_str_equal(builtin->cause, listed->cause))
        add_class_under_id(waivers, builtin->id, listed);
    }
  }
}

bool add_waived_function(struct waivers *waivers, const char *name) {
  FOR_EACH_POINTER (const char, pattern, waivers->skip_patterns) {
    if (fnmatch(pattern, name, 0) == 0) {
      g_hash_table_add(waivers->function_names, g_strdup(name));
      return true;
    }
  }
  return false;
}

static bool has_party_of_kind(const struct finding *finding, enum party_kind kind) {
  FOR_EACH_POINTER (const char, name, finding->parties)
    if (parse_party_id(name).kind == kind)
      return true;
  return false;
}

/* Only the version of the FFI library counts if `finding` involves one; otherwise those of all its compilers do. */
static bool are_versions_listed(const struct class *listed, const struct finding *finding) {
  bool has_library = has_party_of_kind(finding, PARTY_FOREIGN);
  const struct platform *platform = finding->platform;
  for (const struct party *party = platform->parties; party < platform->parties + platform->party_count; party++)
    if (has_string(finding->parties, party->name) && !(has_library && party->compiler) &&
        !is_party_in_ranges(listed->known->versions, party))
      return false;
  return true;
}

bool is_finding_waived(const struct waivers *waivers, const struct finding *finding) {
  const GPtrArray *classes = g_hash_table_lookup(waivers->classes_by_id, finding->class->id);
  if (!classes || has_party_of_kind(finding, PARTY_VFFI))
    return false;
  FOR_EACH_POINTER (const struct class, listed, classes)
    if (are_versions_listed(listed, finding))
      return true;
  return false;
}

void apply_waivers(const struct waivers *waivers, const struct results *results, struct run_report *report) {
  for (size_t i = 0; i < results->findings->len; i++) {
    struct reported_finding *finding = report->findings->pdata[i];
    finding->is_waived = is_finding_waived(waivers, results->findings->pdata[i]);
  }
  g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(waivers->function_names, nullptr);
  g_autoptr(GPtrArray) function_names = create_string_list();
  append_string_vector(function_names, names);
  add_report_waivers(report, &(struct reported_waivers){.function_names = function_names,
                                                        .unmatched_patterns = (GPtrArray *)waivers->skip_patterns});
}

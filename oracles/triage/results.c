#include "oracles/triage/results.h"

#include "oracles/triage/class_registry.h"

struct results *create_results(struct run_metadata metadata) {
  struct results *results = g_new0(struct results, 1);
  results->metadata = metadata;
  results->findings = g_ptr_array_new_with_free_func((GDestroyNotify)free_finding);
  results->tables = g_ptr_array_new_with_free_func((GDestroyNotify)free_placement_table);
  results->classes = create_class_registry();
  results->fixed_classes = g_ptr_array_new();
  return results;
}

void free_results(struct results *results) {
  g_ptr_array_unref(results->findings);
  g_ptr_array_unref(results->tables);
  g_ptr_array_unref(results->classes);
  g_ptr_array_unref(results->fixed_classes);
  g_free(results);
}

struct finding *find_class_finding(const struct results *results, const struct class *class) {
  FOR_EACH_POINTER (struct finding, finding, results->findings)
    if (finding->class == class)
      return finding;
  return nullptr;
}

size_t count_failing_findings(const struct results *results) {
  size_t count = 0;
  FOR_EACH_POINTER (struct finding, finding, results->findings)
    count += !results->metadata.is_campaign || !finding->class->known;
  return count;
}

#include "oracles/triage/queue.h"
#include "testing/test.h"

/* Sets `needs_digests` to force a cross-target comparison, even if the signature in `text` is not portable. */
static size_t count_cross_target_findings(const char *text) {
  g_autoptr(run_context) context = create_run_context(2);
  g_auto(toolchain_options) options = create_toolchain_options(".");
  options.with_vffi = true;
  g_autoptr(toolchain_registry) registry = create_toolchain_registry(context, &options);
  g_autoptr(owned_results) results = create_results((struct run_metadata){});
  g_autoptr(triage_queue) queue = create_triage_queue(registry, results);
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *function = vffi_parse(types, text, strlen(text));
  assert_non_null(function);
  for (const struct target *target = targets; target < targets + 2; target++) {
    const struct platform *platform = get_platform(registry, target, target->levels);
    require(platform, "target '%s' is unavailable", target->name);
    struct test_case *test_case = create_test_case(platform, function->signature);
    test_case->needs_digests = true;
    submit_test_case(queue, test_case, nullptr, nullptr);
  }
  vffi_types_free(types);
  drain_triage_queue(queue);
  assert_int_equal(results->counters.cross_target_count, 1);
  FOR_EACH_POINTER (struct finding, finding, results->findings)
    assert_true(finding->is_cross_target);
  return results->findings->len;
}

TEST(equal_values_in_different_layouts_are_not_a_finding) {
  assert_int_equal(count_cross_target_findings("typedef int v8i __attribute__((vector_size(32)));"
                                               "struct s { char c; v8i v; float f; }; struct s f(struct s, double);"),
                   0);
}

TEST(values_that_differ_between_targets_are_a_finding) {
  assert_int_equal(count_cross_target_findings("void f(long double);"), 1);
}

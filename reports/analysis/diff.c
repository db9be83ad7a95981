#include "reports/analysis/diff.h"

#include "reports/analysis/participation.h"
#include "reports/model/report_schema.h"

/* For one class of one of the two compared runs, counts the outcomes of its signatures in the opposite run. */
struct class_comparison {
  const struct reported_finding *finding; /* the first of the class, preferring one that is not waived */
  size_t pass_count, same_sign_failure_count;
  size_t other_sign_failure_count; /* failures with another sign but the same `finding->roles` */
};

/* The classes of one of the two runs that diff_runs compares. `other` has those of the opposite run. */
typedef struct diff_side {
  const struct diff_side *other;
  GPtrArray *comparisons;   /* in the order of the findings */
  GHashTable *by_class_id;  /* to a struct class_comparison */
  GHashTable *by_signature; /* from hash_signature_log_entry to a GPtrArray of struct class_comparison */
} diff_side;

static struct diff_side create_diff_side(const struct run_report *report) {
  struct diff_side side = {.comparisons = g_ptr_array_new_with_free_func(g_free),
                           .by_class_id = g_hash_table_new(g_str_hash, g_str_equal),
                           .by_signature =
                               g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_ptr_array_unref)};
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings) {
    struct class_comparison *existing = g_hash_table_lookup(side.by_class_id, finding->class_id);
    if (existing && existing->finding->is_waived && !finding->is_waived)
      existing->finding = finding;
    if (existing)
      continue;
    struct class_comparison *comparison = g_new0(struct class_comparison, 1);
    comparison->finding = finding;
    g_ptr_array_add(side.comparisons, comparison);
    g_hash_table_insert(side.by_class_id, (char *)finding->class_id, comparison);
  }
  return side;
}

static void clear_diff_side(struct diff_side *side) {
  g_hash_table_unref(side->by_signature);
  g_hash_table_unref(side->by_class_id);
  g_ptr_array_unref(side->comparisons);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(diff_side, clear_diff_side)

/* A signature_log_visitor for the run of the diff_side `context`. Fills `by_signature`. */
static void index_failing_signature(void *context, const struct signature_log_entry *entry) {
  const struct diff_side *side = context;
  FOR_EACH_POINTER (char, class_id, entry->class_ids) {
    struct class_comparison *comparison = g_hash_table_lookup(side->by_class_id, class_id);
    if (!comparison)
      continue;
    void *key = GSIZE_TO_POINTER(hash_signature_log_entry(entry));
    if (!g_hash_table_contains(side->by_signature, key))
      g_hash_table_insert(side->by_signature, key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(side->by_signature, key), comparison);
  }
}

static bool has_all_strings(const GPtrArray *list, const GPtrArray *required) {
  FOR_EACH_POINTER (char, string, required)
    if (!has_string(list, string))
      return false;
  return true;
}

/* Counts `entry`, from the run opposite to diff_side `context`. Compares signs, since class ids can vary by run. */
static void count_outcome_in_opposite_run(void *context, const struct signature_log_entry *entry) {
  const struct diff_side *side = context;
  const GPtrArray *comparisons =
      g_hash_table_lookup(side->by_signature, GSIZE_TO_POINTER(hash_signature_log_entry(entry)));
  if (!comparisons)
    return;
  FOR_EACH_POINTER (struct class_comparison, comparison, comparisons) {
    const GPtrArray *roles = comparison->finding->roles;
    comparison->pass_count += roles->len && has_all_strings(entry->passed_roles, roles);
    FOR_EACH_POINTER (char, class_id, entry->class_ids) {
      const struct class_comparison *other = g_hash_table_lookup(side->other->by_class_id, class_id);
      if (other && g_str_equal(other->finding->sign, comparison->finding->sign))
        comparison->same_sign_failure_count++;
      else if (other && has_all_strings(roles, other->finding->roles) && has_all_strings(other->finding->roles, roles))
        comparison->other_sign_failure_count++;
    }
  }
}

static void append_finding_to_group(struct diff_report *diff, enum diff_group group,
                                    const struct class_comparison *comparison) {
  struct reported_finding *finding = append_record(&reported_finding_schema, diff->groups[group], comparison->finding);
  finding->has_other_run_pass_count = true;
  finding->other_run_pass_count = comparison->pass_count;
}

static bool is_class_failing_in_other_run(const struct diff_side *side, const struct class_comparison *comparison) {
  return comparison->same_sign_failure_count ||
         g_hash_table_contains(side->other->by_class_id, comparison->finding->class_id);
}

/* Assigns each class of `old_side` and `new_side` to `diff->groups`. A miscompiled call can pass by coincidence, so a
 * class found in both runs is a regression only if their toolchains differ. */
static void group_findings(struct diff_report *diff, const struct diff_side *old_side,
                           const struct diff_side *new_side) {
  bool has_same_toolchains = g_str_equal(diff->old_run.toolchains, diff->new_run.toolchains);
  FOR_EACH_POINTER (struct class_comparison, comparison, new_side->comparisons) {
    bool was_failing = is_class_failing_in_other_run(new_side, comparison);
    if (comparison->pass_count && !(was_failing && has_same_toolchains))
      append_finding_to_group(diff, DIFF_REGRESSIONS, comparison);
    else
      append_finding_to_group(
          diff, was_failing || comparison->other_sign_failure_count ? DIFF_STILL_FAILING : DIFF_NEWLY_FOUND,
          comparison);
  }
  FOR_EACH_POINTER (struct class_comparison, comparison, old_side->comparisons)
    if (!is_class_failing_in_other_run(old_side, comparison) &&
        (comparison->pass_count || !comparison->other_sign_failure_count))
      append_finding_to_group(diff, comparison->pass_count ? DIFF_FIXED : DIFF_NO_LONGER_TESTED, comparison);
}

/* Returns an error message if `new_report` has a `failure`, or if a compiler rejected signatures in either report,
 * which can mask regressions. Otherwise returns nullptr. */
static char *describe_incomplete_run(const struct run_report *old_report, const struct run_report *new_report) {
  g_autofree char *new_failure =
      has_text(new_report->failure) ? g_strdup(new_report->failure) : describe_rejecting_compiler(new_report);
  if (new_failure)
    return g_strdup_printf("the new run is incomplete: %s", new_failure);
  g_autofree char *old_failure = describe_rejecting_compiler(old_report);
  return old_failure ? g_strdup_printf("the old run is incomplete: %s", old_failure) : nullptr;
}

static void summarize_run(struct run_summary *summary, const struct stored_run *run) {
  set_report_text(&summary->directory, run->directory);
  set_report_text(&summary->start_time, get_text_or_empty(run->report->start_time));
  summary->toolchains = format_run_toolchains(run->report);
  summary->verdict = format_run_summary_line(run->report);
}

struct diff_report *diff_runs(const struct stored_run *old_run, const struct stored_run *new_run,
                              bool should_fail_on_new, GError **error) {
  g_auto(diff_side) old_side = create_diff_side(old_run->report);
  g_auto(diff_side) new_side = create_diff_side(new_run->report);
  old_side.other = &new_side;
  new_side.other = &old_side;
  if (!visit_stored_signatures(old_run, index_failing_signature, &old_side, error) ||
      !visit_stored_signatures(new_run, index_failing_signature, &new_side, error) ||
      !visit_stored_signatures(new_run, count_outcome_in_opposite_run, &old_side, error) ||
      !visit_stored_signatures(old_run, count_outcome_in_opposite_run, &new_side, error))
    return nullptr;
  struct diff_report *diff = create_record(&diff_report_schema);
  diff->format_version = REPORT_FORMAT_VERSION;
  diff->command = g_strdup("diff");
  diff->failure = describe_incomplete_run(old_run->report, new_run->report);
  diff->should_fail_on_new = should_fail_on_new;
  summarize_run(&diff->old_run, old_run);
  summarize_run(&diff->new_run, new_run);
  group_findings(diff, &old_side, &new_side);
  diff_placements(diff, old_run->report, new_run->report);
  return diff;
}

/* Sums the reports of shards, or the reports from before and after a run was resumed. */
#include "reports/model/report_schema.h"

struct reported_platform *sum_platforms(const struct run_report *report, const char *target) {
  struct reported_platform *sum = create_record(&reported_platform_schema);
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms)
    if (!target || g_str_equal(platform->target, target))
      accumulate_record(&reported_platform_schema, sum, platform);
  return sum;
}

/* Merges findings by class for a campaign, and by class, platform and signature for any other command. */
static void merge_reported_findings(struct run_report *sum, const struct run_report *other) {
  if (!is_campaign_report(sum)) {
    /* A finding of both runs stays waived only if both waive it. */
    FOR_EACH_POINTER (struct reported_finding, finding, sum->findings) {
      const struct reported_finding *match =
          finding->is_waived ? find_record(&reported_finding_schema, other->findings, finding) : nullptr;
      finding->is_waived &= !match || match->is_waived;
    }
    append_missing_records(&reported_finding_schema, sum->findings, other->findings);
    return;
  }
  FOR_EACH_POINTER (struct reported_finding, finding, other->findings) {
    struct reported_finding *match = find_reported_finding(sum, finding->class_id);
    if (match)
      match->signature_count += finding->signature_count;
    else
      append_record(&reported_finding_schema, sum->findings, finding);
  }
}

/* Adds `other->fixed_classes` to `sum`, and removes each fixed class that has a finding in either report. */
static void add_fixed_classes(struct run_report *sum, const struct run_report *other) {
  append_missing_records(&fixed_class_schema, sum->fixed_classes, other->fixed_classes);
  for (guint i = sum->fixed_classes->len; i--;) {
    const struct fixed_class *class = sum->fixed_classes->pdata[i];
    if (find_reported_finding(sum, class->class_id))
      free_record(&fixed_class_schema, g_ptr_array_steal_index(sum->fixed_classes, i));
  }
}

/* Merges `others`, offset by `start_seconds`, into `timeline`. Keeps the earliest event of each class. */
static void merge_timeline_events(GPtrArray *timeline, const GPtrArray *others, double start_seconds) {
  FOR_EACH_POINTER (struct timeline_event, other, others) {
    struct timeline_event event = {other->class_id, start_seconds + other->seconds};
    struct timeline_event *match = find_record(&timeline_event_schema, timeline, &event);
    if (match && match->seconds <= event.seconds)
      continue;
    g_ptr_array_remove(timeline, match);
    free_record(&timeline_event_schema, match);
    int index = 0;
    FOR_EACH_POINTER (struct timeline_event, existing, timeline)
      index += existing->seconds <= event.seconds;
    g_ptr_array_insert(timeline, index, copy_record(&timeline_event_schema, &event));
  }
}

void add_run_report(struct run_report *sum, const struct run_report *other, bool is_continuation) {
  sum->signature_count += other->signature_count;
  sum->replayed_count += other->replayed_count;
  sum->cross_target_count += other->cross_target_count;
  accumulate_record(&reported_sources_schema, &sum->sources, &other->sources);
  accumulate_record(&reported_simd_checks_schema, &sum->simd_checks, &other->simd_checks);
  accumulate_records(&target_coverage_schema, sum->coverage, other->coverage);
  accumulate_records(&reported_platform_schema, sum->platforms, other->platforms);
  merge_reported_findings(sum, other);
  add_report_waivers(sum, other->waivers);
  add_fixed_classes(sum, other);
  append_missing_records(&reported_table_schema, sum->tables, other->tables);
  FOR_EACH_POINTER (char, omission, other->omissions)
    append_unique_string(sum->omissions, omission);
  double start_seconds = is_continuation ? sum->seconds : 0;
  merge_timeline_events(sum->timeline, other->timeline, start_seconds);
  sum->seconds = MAX(sum->seconds, start_seconds + other->seconds);
  if (is_continuation || has_text(other->failure))
    set_report_text(&sum->failure, other->failure);
}

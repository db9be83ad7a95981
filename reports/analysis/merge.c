#include "reports/analysis/merge.h"

#include "reports/analysis/shards.h"
#include "reports/storage/stored_findings.h"

/* Fails if `platform` of `run` has a party, or a version of one, that `other_platform` of `other_run` lacks. */
static bool validate_party_subset(const struct stored_run *run, const struct reported_platform *platform,
                                  const struct stored_run *other_run, const struct reported_platform *other_platform,
                                  GError **error) {
  FOR_EACH_POINTER (struct reported_party, party, platform->parties) {
    const struct reported_party *match = find_reported_party(other_platform, party->name);
    if (!match || g_strcmp0(match->version, party->version) != 0)
      return set_error(error,
                       "%s has %s%s%s on %s %s, but %s does not; use diff to compare runs with different parties",
                       run->directory, party->name, has_text(party->version) ? " " : "",
                       get_text_or_empty(party->version), platform->target, platform->isa, other_run->directory);
  }
  return true;
}

/* Fails if a platform of `run` has different parties in the first of `runs` that contains that platform. */
static bool validate_parties(const GPtrArray *runs, const struct stored_run *run, GError **error) {
  FOR_EACH_POINTER (struct reported_platform, platform, run->report->platforms) {
    FOR_EACH_POINTER (struct stored_run, other_run, runs) {
      const struct reported_platform *match =
          find_reported_platform(other_run->report, platform->target, platform->isa);
      if (!match)
        continue;
      if (!validate_party_subset(run, platform, other_run, match, error) ||
          !validate_party_subset(other_run, match, run, platform, error))
        return false;
      break;
    }
  }
  return true;
}

bool validate_merge(const GPtrArray *runs, GError **error) {
  const struct stored_run *first_run = runs->pdata[0];
  FOR_EACH_POINTER (struct stored_run, run, runs) {
    if (is_campaign_report(run->report) != is_campaign_report(first_run->report))
      return set_error(error, "cannot merge %s (command '%s') with %s (command '%s'); expected all or none to be 'run'",
                       first_run->directory, first_run->report->command, run->directory, run->report->command);
    if (!validate_parties(runs, run, error) || !visit_stored_signatures(run, nullptr, nullptr, error) ||
        !validate_finding_directories(run->report, run->directory, error))
      return false;
  }
  g_autoptr(GPtrArray) distinct_runs = select_distinct_runs(runs);
  return validate_disjoint_runs(distinct_runs, error);
}

struct merge_state {
  struct stored_run *merged_run;
  struct run_report *sum;
  GHashTable *counted_signatures;
};

/* Counts a duplicate `entry` only once. Duplicates come from the guided source, and from runs with different seeds. */
static void merge_log_entry(void *context, const struct signature_log_entry *entry) {
  const struct merge_state *state = context;
  if (!entry->is_counted || add_hash(state->counted_signatures, hash_signature_log_entry(entry))) {
    append_signature_log_entry(&state->merged_run->log, entry);
    return;
  }
  struct reported_platform *platform = find_reported_platform(state->sum, entry->target, entry->isa);
  if (platform && platform->signature_count)
    platform->signature_count--;
  if (state->sum->signature_count)
    state->sum->signature_count--;
}

struct stored_run *merge_runs(const GPtrArray *runs, const char *directory, GError **error) {
  g_autoptr(stored_run) merged_run = create_stored_run(directory, error);
  if (!merged_run)
    return nullptr;
  g_autoptr(GPtrArray) distinct_runs = select_distinct_runs(runs);
  const struct stored_run *first_run = distinct_runs->pdata[0];
  g_autoptr(run_report) sum = copy_run_report(first_run->report);
  g_autoptr(GHashTable) counted_signatures = create_hash_set();
  size_t copied_count = 0;
  FOR_EACH_POINTER (struct stored_run, run, distinct_runs) {
    if (run != first_run)
      add_run_report(sum, run->report, false);
    if (!visit_stored_signatures(run, merge_log_entry, &(struct merge_state){merged_run, sum, counted_signatures},
                                 error))
      return nullptr;
    for (; copied_count < sum->findings->len; copied_count++)
      if (!copy_finding_directory(sum->findings->pdata[copied_count], run->directory, directory, error))
        return nullptr;
  }
  set_merged_parts(sum, distinct_runs);
  set_report_settings(sum, nullptr);
  set_report_progress(sum, nullptr);
  return save_stored_run(merged_run, sum, error) ? g_steal_pointer(&merged_run) : nullptr;
}

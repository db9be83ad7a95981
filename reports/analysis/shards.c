#include "reports/analysis/shards.h"

#include <inttypes.h>

#include "reports/model/report_schema.h"

static void free_run_part(void *part) {
  free_record(&run_part_schema, part);
}

/* Appends copies of `report->parts` to `parts`, or one run_part if it is not merged. Each has non-null `settings`. */
static void append_run_parts(GPtrArray *parts, const struct run_report *report) {
  FOR_EACH_POINTER (struct run_part, part, report->parts)
    append_record(&run_part_schema, parts, part);
  if (!report->parts->len)
    append_record(&run_part_schema, parts,
                  &(struct run_part){report->id, report->command, report->failure, report->has_seed, report->seed,
                                     report->settings ? report->settings : &(struct run_settings){},
                                     report->signature_count});
}

/* Returns a key that is equal for all shards of one run, regardless of the order of options. The caller frees it. */
static char *format_shard_group_key(const struct run_part *part) {
  struct run_settings *settings = copy_record(&run_settings_schema, part->settings);
  settings->shard_index = 0;
  FOR_EACH_FIELD (field, &run_settings_schema)
    if (field->type == FIELD_LIST)
      sort_strings(GET_MEMBER(GPtrArray *, settings, field->offset));
  g_autofree char *json = format_record_json(&run_settings_schema, settings);
  free_record(&run_settings_schema, settings);
  return g_strdup_printf("%s %" PRIu64 " %s", part->command, part->seed, json);
}

/* Returns equal keys for each `part` that has the same signatures. Only a campaign with --count is reproducible. */
static char *format_part_key(const struct run_part *part) {
  if (!part->settings->signature_limit)
    return g_strdup(part->id);
  g_autofree char *group_key = format_shard_group_key(part);
  return g_strdup_printf("%zu %s", part->settings->shard_index, group_key);
}

/* Maps format_part_key of each run_part of `run` to its `signature_count`, or to SIZE_MAX if it has no `failure`. */
static GHashTable *create_progress_map(const struct stored_run *run) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(free_run_part);
  append_run_parts(parts, run->report);
  GHashTable *progress = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  FOR_EACH_POINTER (struct run_part, part, parts)
    g_hash_table_insert(progress, format_part_key(part),
                        GSIZE_TO_POINTER(has_text(part->failure) ? part->signature_count : SIZE_MAX));
  return progress;
}

static bool is_progress_superset(GHashTable *progress, GHashTable *other_progress) {
  g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(other_progress, nullptr);
  for (char **key = keys; *key; key++)
    if (!g_hash_table_contains(progress, *key) || GPOINTER_TO_SIZE(g_hash_table_lookup(progress, *key)) <
                                                      GPOINTER_TO_SIZE(g_hash_table_lookup(other_progress, *key)))
      return false;
  return true;
}

/* Of several `runs` for which create_progress_map returns equal maps, selects the first. */
GPtrArray *select_distinct_runs(const GPtrArray *runs) {
  g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
  FOR_EACH_POINTER (struct stored_run, run, runs)
    g_ptr_array_add(maps, create_progress_map(run));
  GPtrArray *distinct_runs = g_ptr_array_new();
  for (size_t i = 0; i < runs->len; i++) {
    bool is_duplicate = false;
    for (size_t k = 0; !is_duplicate && k < runs->len; k++)
      is_duplicate = is_progress_superset(maps->pdata[k], maps->pdata[i]) &&
                     (k < i || !is_progress_superset(maps->pdata[i], maps->pdata[k]));
    if (!is_duplicate)
      g_ptr_array_add(distinct_runs, runs->pdata[i]);
  }
  return distinct_runs;
}

bool validate_disjoint_runs(const GPtrArray *runs, GError **error) {
  g_autoptr(GHashTable) runs_by_work = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  FOR_EACH_POINTER (struct stored_run, run, runs) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(free_run_part);
    append_run_parts(parts, run->report);
    FOR_EACH_POINTER (struct run_part, part, parts) {
      char *key = format_part_key(part);
      const struct stored_run *other = g_hash_table_lookup(runs_by_work, key);
      g_hash_table_insert(runs_by_work, key, run);
      if (other && other != run)
        return set_error(error, "%s and %s both contain shard %zu/%zu; expected runs with disjoint shards",
                         other->directory, run->directory, part->settings->shard_index, part->settings->shard_count);
    }
  }
  return true;
}

/* Describes a missing shard of the run of `parts[part_index]`, or returns nullptr. `group_keys` parallels `parts`. */
static char *describe_missing_shard(const GPtrArray *parts, const GPtrArray *group_keys, size_t part_index) {
  const struct run_part *part = parts->pdata[part_index];
  size_t shard_count = part->settings->shard_count;
  g_autoptr(GHashTable) shard_indices = create_hash_set();
  bool has_other_groups = false;
  for (size_t i = 0; i < parts->len; i++) {
    const struct run_part *other = parts->pdata[i];
    if (!g_str_equal(get_string(group_keys, i), get_string(group_keys, part_index)))
      has_other_groups = true;
    else if (other->settings->shard_index < shard_count)
      add_hash(shard_indices, other->settings->shard_index);
  }
  size_t missing_index = 0;
  while (has_hash(shard_indices, missing_index))
    missing_index++;
  if (missing_index >= shard_count)
    return nullptr;
  g_autofree char *seed = g_strdup_printf(" of seed %" PRIu64, part->seed);
  return g_strdup_printf("only %u of %zu shards were merged: shard %zu/%zu%s is missing%s",
                         g_hash_table_size(shard_indices), shard_count, missing_index, shard_count,
                         part->has_seed ? seed : "", has_other_groups ? ", or has other settings" : "");
}

/* Recomputes `sum->failure`, since one of `runs` may have the shard that another lacks. */
void set_merged_parts(struct run_report *sum, const GPtrArray *runs) {
  while (sum->parts->len)
    free_run_part(g_ptr_array_steal_index_fast(sum->parts, 0));
  FOR_EACH_POINTER (struct stored_run, run, runs)
    append_run_parts(sum->parts, run->report);
  g_autoptr(GPtrArray) group_keys = create_string_list();
  FOR_EACH_POINTER (struct run_part, part, sum->parts)
    g_ptr_array_add(group_keys, format_shard_group_key(part));
  g_autofree char *failure = nullptr;
  for (size_t i = 0; !failure && i < sum->parts->len; i++)
    failure = describe_missing_shard(sum->parts, group_keys, i);
  FOR_EACH_POINTER (struct run_part, part, sum->parts)
    if (!failure && has_text(part->failure))
      failure = g_strdup(part->failure);
  set_report_text(&sum->failure, failure);
}

/* Finds the values whose placement or layout differs between a party and the matching party of the old run. */
#include "reports/analysis/diff.h"
#include "reports/model/report_schema.h"

/* The index in `old_table` of the party `name`, else of the first whose `roles` entry is `role`, else SIZE_MAX. */
static size_t find_matching_party(const struct reported_table *old_table, const char *name, const char *role) {
  size_t role_index = SIZE_MAX;
  for (size_t i = 0; i < old_table->roles->len; i++) {
    if (g_str_equal(get_string_or_empty(old_table->parties, i), name))
      return i;
    if (role_index == SIZE_MAX && g_str_equal(get_string(old_table->roles, i), role))
      role_index = i;
  }
  return role_index;
}

/* Appends `value` to `values` if `old_text` and `new_text` differ. An empty text means the party was not probed. */
static void append_value_change(GPtrArray *values, struct value_change value) {
  if (*value.old_text && *value.new_text && !g_str_equal(value.old_text, value.new_text))
    append_record(&value_change_schema, values, &value);
}

/* Returns the layout and placement differences between party `old_index` of `old_table` and party `new_index` of
 * `new_table`. The caller fills in `old_parties` and `new_parties`. */
static struct placement_change *create_placement_change(const struct reported_table *old_table, size_t old_index,
                                                        const struct reported_table *new_table, size_t new_index) {
  struct placement_change *change =
      copy_record(&placement_change_schema, &(struct placement_change){.origin = get_text_or_empty(new_table->origin),
                                                                       .target = new_table->target,
                                                                       .isa = new_table->isa,
                                                                       .signature = new_table->signature});
  for (size_t i = 0; i < MIN(old_table->values->len, new_table->values->len); i++) {
    const struct reported_value *old_value = old_table->values->pdata[i];
    const struct reported_value *new_value = new_table->values->pdata[i];
    append_value_change(change->values, (struct value_change){new_value->label, "layout",
                                                              get_string_or_empty(old_value->layouts, old_index),
                                                              get_string_or_empty(new_value->layouts, new_index)});
    append_value_change(change->values, (struct value_change){new_value->label, "placement",
                                                              get_string_or_empty(old_value->locations, old_index),
                                                              get_string_or_empty(new_value->locations, new_index)});
  }
  return change;
}

/* Appends the differences between `old_table` and `new_table` to `changes`. Parties with equal differences, typically
 * the -O levels of one compiler, share one entry. */
static void append_placement_changes(GPtrArray *changes, const struct reported_table *old_table,
                                     const struct reported_table *new_table) {
  g_autoptr(GHashTable) changes_by_json = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (size_t new_index = 0; new_index < new_table->parties->len; new_index++) {
    const char *name = get_string(new_table->parties, new_index);
    size_t old_index = find_matching_party(old_table, name, get_string_or_empty(new_table->roles, new_index));
    struct placement_change *change = create_placement_change(old_table, old_index, new_table, new_index);
    if (change->values->len) {
      char *json = format_record_json(&placement_change_schema, change);
      struct placement_change *entry = g_hash_table_lookup(changes_by_json, json);
      entry = entry ? entry : append_record(&placement_change_schema, changes, change);
      g_hash_table_insert(changes_by_json, json, entry);
      append_string(entry->old_parties, get_string_or_empty(old_table->parties, old_index));
      append_string(entry->new_parties, name);
    }
    free_record(&placement_change_schema, change);
  }
}

void diff_placements(struct diff_report *diff, const struct run_report *old_report,
                     const struct run_report *new_report) {
  g_autoptr(GHashTable) old_tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  FOR_EACH_POINTER (struct reported_table, table, old_report->tables)
    g_hash_table_insert(old_tables, format_record_identity(&reported_table_schema, table), table);
  FOR_EACH_POINTER (struct reported_table, table, new_report->tables) {
    g_autofree char *identity = format_record_identity(&reported_table_schema, table);
    const struct reported_table *old_table = g_hash_table_lookup(old_tables, identity);
    if (old_table) {
      diff->compared_table_count++;
      append_placement_changes(diff->changes, old_table, table);
    }
  }
}

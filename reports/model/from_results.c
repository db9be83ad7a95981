/* Each function fills in a record with borrowed pointers, and copies it through its schema. */
#include "reports/model/from_results.h"

#include "reports/model/report_schema.h"

char *join_signature_lines(const char *signature) {
  g_autoptr(GPtrArray) lines = create_string_list();
  append_tokens(lines, signature, "\n");
  return join_strings(lines, " ");
}

/* Returns the first skip message for `reason`, or else for `other_reason`; a report has one count for the two. */
static const char *get_skip_message(const struct party_counters *counters, enum skip_reason reason,
                                    enum skip_reason other_reason) {
  return counters->first_skip_messages[counters->skip_counts[reason] ? reason : other_reason];
}

static void append_party(GPtrArray *parties, const struct platform *platform, const struct party *party,
                         const struct party_counters *counters) {
  const size_t *skip_counts = counters->skip_counts;
  bool is_compiler = party->compiler != nullptr;
  enum vffi_dialect dialect = party->role.dialect;
  g_autoptr(GPtrArray) compile_command = is_compiler ? create_compile_command(platform, party) : nullptr;
  g_autofree char *profile =
      get_dialect_version(dialect)
          ? g_strdup_printf("%s %u", get_family_name(get_dialect_family(dialect)), get_dialect_version(dialect))
          : nullptr;
  struct reported_party record = {
      .name = party->name,
      .version = party->version,
      .reasons = {.lacking = counters->first_skip_messages[SKIP_UNSUPPORTED_TYPE],
                  .refused = get_skip_message(counters, SKIP_CONTESTED, SKIP_UNRELIABLE),
                  .rejected = counters->first_skip_messages[SKIP_COMPILE_ERROR],
                  .crashed = get_skip_message(counters, SKIP_COMPILER_CRASH, SKIP_COMPILER_TIMEOUT),
                  .too_large = counters->first_skip_messages[SKIP_TOO_LARGE],
                  .rejected_ordinary = counters->first_ordinary_rejection},
      .called_count = skip_counts[SKIP_NONE],
      .lacking_count = skip_counts[SKIP_UNSUPPORTED_TYPE],
      .refused_count = skip_counts[SKIP_CONTESTED] + skip_counts[SKIP_UNRELIABLE],
      .rejected_count = skip_counts[SKIP_COMPILE_ERROR],
      .crashed_count = skip_counts[SKIP_COMPILER_CRASH] + skip_counts[SKIP_COMPILER_TIMEOUT],
      .too_large_count = skip_counts[SKIP_TOO_LARGE],
      .has_profile = true,
      .profile = profile};
  if (is_compiler) {
    record.is_compiler = record.has_profile_note = record.has_rejected_ordinary_count = true;
    record.compile_command = compile_command;
    record.profile_note = party->compiler->profile_note;
    record.rejected_ordinary_count = counters->ordinary_rejection_count;
  } else {
    record.is_ffi = record.has_refused_for_other_versions_count = true;
    record.confirmed_count = counters->confirmed_count;
    record.refused_as_observed_count = counters->refused_as_observed;
    record.refused_as_failing_count = counters->refused_as_failing;
    record.refused_for_other_versions_count = counters->refused_for_other_versions;
  }
  append_record(&reported_party_schema, parties, &record);
}

/* Appends the pairing counts of party `caller_index` to `callers`, unless that party made no call. */
static void append_caller(GPtrArray *callers, const struct platform_counters *counters, size_t caller_index) {
  const struct party *parties = counters->platform->parties;
  struct reported_caller *caller = nullptr;
  for (size_t i = 0; i < counters->platform->party_count; i++) {
    struct pairing_counters pairing = counters->parties[caller_index].callees[i];
    if (!pairing.signature_count)
      continue;
    if (!caller)
      caller = append_record(&reported_caller_schema, callers,
                             &(struct reported_caller){.name = parties[caller_index].name});
    append_record(&reported_callee_schema, caller->callees,
                  &(struct reported_callee){parties[i].name, pairing.signature_count, pairing.failure_count});
  }
}

static void append_platform(GPtrArray *platforms, const struct platform_counters *counters) {
  const struct platform *platform = counters->platform;
  struct reported_platform fields = {.target = platform->target->name,
                                     .isa = platform->level->name,
                                     .is_emulated = platform->is_emulated,
                                     .signature_count = counters->signature_count,
                                     .variadic_count = counters->variadic_count,
                                     .confirmed_count = counters->confirmed_count,
                                     .vector_pcs_count = counters->vector_pcs_count,
                                     .uncalled_count = counters->uncalled_count,
                                     .call_count = counters->call_count};
  struct reported_platform *record = append_record(&reported_platform_schema, platforms, &fields);
  for (size_t i = 0; i < platform->party_count; i++) {
    append_party(record->parties, platform, &platform->parties[i], &counters->parties[i]);
    append_caller(record->callers, counters, i);
  }
}

/* Appends `coverage` to `list` unless `list` already has `target`, because `coverage` includes all ISA levels. */
static void append_coverage(GPtrArray *list, const struct target *target, const struct coverage *coverage) {
  struct target_coverage pattern = {.target = target->name};
  if (find_record(&target_coverage_schema, list, &pattern))
    return;
  struct target_coverage *record = append_record(&target_coverage_schema, list, &pattern);
  for (size_t kind = 0; kind < COVERED_KIND_COUNT; kind++) {
    const size_t *counts = coverage->values[kind];
    append_record(&kind_coverage_schema, record->kinds,
                  &(struct kind_coverage){covered_kind_names[kind], counts[ARGUMENT_IN_REGISTERS],
                                          counts[ARGUMENT_IN_MEMORY], counts[RESULT_IN_REGISTERS],
                                          counts[RESULT_IN_MEMORY], counts[VARIADIC_ARGUMENT]});
  }
}

static void append_reported_view(GPtrArray *views, const struct placement_view *view) {
  struct reported_view *record = append_record(
      &reported_view_schema, views, &(struct reported_view){.party = view->party, .is_writer = view->is_write});
  FOR_EACH (struct byte_span, bytes, view->spans)
    append_record(&reported_span_schema, record->spans,
                  &(struct reported_span){bytes->span.value_index, bytes->span.begin, bytes->span.end,
                                          bytes->location_kind, bytes->location_name,
                                          bytes->span.location.by_reference});
}

struct reported_finding *create_reported_finding(const struct finding *finding) {
  const struct class *class = finding->class;
  const struct mismatch *bytes = &finding->mismatch;
  struct reported_mismatch mismatch = {bytes->value_index, bytes->field, bytes->expected, bytes->received};
  g_autofree char *signature = join_signature_lines(finding->signature);
  g_autofree char *minimal_signature = join_signature_lines(class->signature);
  struct reported_finding fields = {.class_id = class->id,
                                    .kind = finding_kind_names[class->pattern.kind],
                                    .target = finding->platform->target->name,
                                    .isa = finding->platform->level->name,
                                    .signature = signature,
                                    .minimal_signature = minimal_signature,
                                    .minimal_isa = class->level->name,
                                    .cause = class->cause,
                                    .sign = class->pattern.sign,
                                    .title = get_class_title(class),
                                    .origin = finding->origin,
                                    .is_known = class->known != nullptr,
                                    .culprit = finding->culprit,
                                    .parties = finding->parties,
                                    .roles = finding->roles,
                                    .explanation = finding->explanation,
                                    .mismatch = mismatch.field ? &mismatch : nullptr,
                                    .gdb_command = finding->gdb_command,
                                    .signature_count = finding->signature_count};
  struct reported_finding *record = copy_record(&reported_finding_schema, &fields);
  for (size_t i = 0; i < G_N_ELEMENTS(finding->views) && finding->views[i].party; i++)
    append_reported_view(record->views, &finding->views[i]);
  set_finding_directory(record, finding->directory);
  return record;
}

struct reported_table *create_reported_table(const struct placement_table *table) {
  g_autofree char *signature = join_signature_lines(table->signature);
  struct reported_table *record =
      copy_record(&reported_table_schema,
                  &(struct reported_table){table->origin, table->platform->target->name, table->platform->level->name,
                                           signature, table->parties, table->roles, table->skip_messages, nullptr});
  FOR_EACH (struct placement_row, row, table->rows)
    append_record(
        &reported_value_schema, record->values,
        &(struct reported_value){row->value_index, row->label, row->has_difference, row->cells, row->layouts});
  return record;
}

struct run_report *create_run_report(const struct results *results) {
  const struct run_metadata *metadata = &results->metadata;
  const struct run_counters *counters = &results->counters;
  const struct simd_check_counters *checks = &counters->simd_checks;
  const size_t *generated_counts = counters->generated_counts;
  struct run_report *report = copy_run_report(
      &(struct run_report){.format_version = REPORT_FORMAT_VERSION,
                           .command = metadata->command,
                           .has_seed = metadata->is_campaign,
                           .seed = metadata->is_campaign ? metadata->seed : 0,
                           .seconds = metadata->seconds,
                           .cross_target_count = counters->cross_target_count,
                           .replayed_count = counters->replayed_count,
                           .was_replayed_in_process = counters->was_replayed_in_process,
                           .simd_checks = {checks->lane_operations, checks->maps, checks->names, checks->skipped},
                           .sources = {generated_counts[SOURCE_RANDOM], generated_counts[SOURCE_GUIDED],
                                       generated_counts[SOURCE_ENUMERATION], metadata->is_campaign},
                           .omissions = (GPtrArray *)metadata->skip_messages});
  for (size_t i = 0; i < MAX_PLATFORMS; i++) {
    const struct platform *platform = counters->platforms[i].platform;
    if (platform) {
      report->signature_count += counters->platforms[i].signature_count;
      append_platform(report->platforms, &counters->platforms[i]);
      append_coverage(report->coverage, platform->target, &results->coverage[platform->target - targets]);
    }
  }
  FOR_EACH_POINTER (struct finding, finding, results->findings) {
    g_ptr_array_add(report->findings, create_reported_finding(finding));
    if (metadata->is_campaign)
      append_record(&timeline_event_schema, report->timeline,
                    &(struct timeline_event){finding->class->id, finding->seconds});
  }
  FOR_EACH_POINTER (struct class, class, results->fixed_classes)
    append_record(&fixed_class_schema, report->fixed_classes,
                  &(struct fixed_class){class->id, class->pattern.target->name,
                                        get_class_title(class) ? get_class_title(class) : class->cause});
  FOR_EACH_POINTER (struct placement_table, table, results->tables)
    g_ptr_array_add(report->tables, create_reported_table(table));
  return report;
}

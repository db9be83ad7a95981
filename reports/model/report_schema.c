/* The JSON format of docs/runs.md. Each key is defined only in this file, and keys are listed in output order. */
#include "reports/model/report_schema.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are tags and member names
#define DEFINE_SCHEMA(tag, ...)                             \
  static const struct field tag##_fields[] = {__VA_ARGS__}; \
  const struct schema tag##_schema = {sizeof(struct tag), tag##_fields, tag##_fields + G_N_ELEMENTS(tag##_fields)}

/* Describes `member` of `struct tag`. __VA_ARGS__ are _Generic associations; an unlisted type does not compile. */
#define DESCRIBE(tag, key, member, schema, flags, presence_offset, ...) \
  {key, offsetof(struct tag, member), _Generic((struct tag){}.member, __VA_ARGS__), flags, schema, presence_offset}
#define SCALAR_TYPES size_t: FIELD_COUNT, int: FIELD_INTEGER, double: FIELD_REAL, bool: FIELD_BOOLEAN, \
                     const char *: FIELD_STRING, GPtrArray *: FIELD_LIST
/* Maps `key` to a `member` that is a number, a Boolean, a string or a string list. */
#define VALUE(tag, key, member, flags) DESCRIBE(tag, key, member, nullptr, flags, 0, SCALAR_TYPES)
#define VALUE_IF(tag, key, member, flags, presence) \
  DESCRIBE(tag, key, member, nullptr, flags, offsetof(struct tag, presence), SCALAR_TYPES)
/* Maps `key` to a `member` that is a `struct inner`, a pointer to one, or a list of them. */
#define RECORD(tag, key, member, flags, inner) DESCRIBE(tag, key, member, &inner##_schema, flags, 0, \
  struct inner: FIELD_EMBEDDED, struct inner *: FIELD_POINTER, GPtrArray *: FIELD_LIST)
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_SCHEMA(party_skip_reasons,
  VALUE(party_skip_reasons, "lacking", lacking, OMIT_IF_EMPTY),
  VALUE(party_skip_reasons, "refused", refused, OMIT_IF_EMPTY),
  VALUE(party_skip_reasons, "rejected", rejected, OMIT_IF_EMPTY),
  VALUE(party_skip_reasons, "crashed", crashed, OMIT_IF_EMPTY),
  VALUE(party_skip_reasons, "too_large", too_large, OMIT_IF_EMPTY),
  VALUE(party_skip_reasons, "rejected_ordinary", rejected_ordinary, OMIT_IF_EMPTY));

DEFINE_SCHEMA(reported_party,
  VALUE(reported_party, "name", name, IDENTIFIER),
  VALUE(reported_party, "version", version, NULLABLE),
  RECORD(reported_party, "reasons", reasons, 0, party_skip_reasons),
  VALUE(reported_party, "called", called_count, 0),
  VALUE(reported_party, "lacking", lacking_count, 0),
  VALUE(reported_party, "refused", refused_count, 0),
  VALUE(reported_party, "rejected", rejected_count, 0),
  VALUE(reported_party, "crashed", crashed_count, 0),
  VALUE(reported_party, "too_large", too_large_count, 0),
  VALUE_IF(reported_party, "compiles_with", compile_command, 0, is_compiler),
  VALUE_IF(reported_party, "profile_note", profile_note, NULLABLE, has_profile_note),
  VALUE_IF(reported_party, "rejected_ordinary", rejected_ordinary_count, 0, has_rejected_ordinary_count),
  VALUE_IF(reported_party, "confirmed", confirmed_count, 0, is_ffi),
  VALUE_IF(reported_party, "refused_as_observed", refused_as_observed_count, 0, is_ffi),
  VALUE_IF(reported_party, "refused_as_failing", refused_as_failing_count, 0, is_ffi),
  VALUE_IF(reported_party, "refused_for_other_versions", refused_for_other_versions_count, 0,
           has_refused_for_other_versions_count),
  VALUE_IF(reported_party, "profile", profile, NULLABLE, has_profile));

DEFINE_SCHEMA(reported_callee,
  VALUE(reported_callee, nullptr, name, IDENTIFIER),
  VALUE(reported_callee, "signatures", signature_count, 0),
  VALUE(reported_callee, "failed", failure_count, 0));

DEFINE_SCHEMA(reported_caller,
  VALUE(reported_caller, nullptr, name, IDENTIFIER),
  RECORD(reported_caller, nullptr, callees, MAP, reported_callee));

DEFINE_SCHEMA(reported_platform,
  VALUE(reported_platform, "name", target, IDENTIFIER),
  VALUE(reported_platform, "isa", isa, IDENTIFIER),
  VALUE(reported_platform, "emulated", is_emulated, 0),
  VALUE(reported_platform, "signatures", signature_count, 0),
  VALUE(reported_platform, "variadic", variadic_count, 0),
  VALUE(reported_platform, "confirmed", confirmed_count, 0),
  VALUE(reported_platform, "vector_pcs", vector_pcs_count, 0),
  VALUE(reported_platform, "uncalled", uncalled_count, 0),
  VALUE(reported_platform, "calls", call_count, 0),
  RECORD(reported_platform, "parties", parties, 0, reported_party),
  RECORD(reported_platform, "pairings", callers, MAP, reported_caller));

DEFINE_SCHEMA(reported_mismatch,
  VALUE(reported_mismatch, "value", value_index, 0),
  VALUE(reported_mismatch, "field", field, 0),
  VALUE(reported_mismatch, "expected", expected, 0),
  VALUE(reported_mismatch, "received", received, 0));

DEFINE_SCHEMA(reported_span,
  VALUE(reported_span, "value", value_index, 0),
  VALUE(reported_span, "begin", begin, 0),
  VALUE(reported_span, "end", end, 0),
  VALUE(reported_span, "file", register_file, 0),
  VALUE(reported_span, "place", location, 0),
  VALUE(reported_span, "by_reference", is_by_reference, 0));

DEFINE_SCHEMA(reported_view,
  VALUE(reported_view, "party", party, 0),
  VALUE(reported_view, "writes", is_writer, 0),
  RECORD(reported_view, "spans", spans, 0, reported_span));

DEFINE_SCHEMA(reported_finding,
  VALUE(reported_finding, "class", class_id, IDENTIFIER),
  VALUE(reported_finding, "kind", kind, 0),
  VALUE(reported_finding, "known", is_known, 0),
  VALUE_IF(reported_finding, "waived", is_waived, 0, is_waived),
  VALUE(reported_finding, "target", target, IDENTIFIER),
  VALUE(reported_finding, "isa", isa, IDENTIFIER),
  VALUE(reported_finding, "parties", parties, 0),
  VALUE(reported_finding, "signature", signature, IDENTIFIER),
  VALUE(reported_finding, "minimal", minimal_signature, 0),
  VALUE(reported_finding, "cause", cause, 0),
  VALUE(reported_finding, "title", title, NULLABLE),
  VALUE(reported_finding, "origin", origin, NULLABLE),
  VALUE(reported_finding, "explanation", explanation, 0),
  RECORD(reported_finding, "mismatch", mismatch, NULLABLE, reported_mismatch),
  VALUE(reported_finding, "minimal_isa", minimal_isa, 0),
  VALUE(reported_finding, "sign", sign, 0),
  VALUE(reported_finding, "culprit", culprit, 0),
  VALUE(reported_finding, "roles", roles, 0),
  RECORD(reported_finding, "views", views, 0, reported_view),
  VALUE(reported_finding, "file", case_file, NULLABLE),
  VALUE(reported_finding, "folder", directory, NULLABLE),
  VALUE(reported_finding, "command", replay_command, 0),
  VALUE(reported_finding, "gdb", gdb_command, NULLABLE),
  VALUE(reported_finding, "signatures", signature_count, 0),
  VALUE(reported_finding, "run", run_id, OMIT_IF_EMPTY),
  VALUE_IF(reported_finding, "passed_in_the_other", other_run_pass_count, 0, has_other_run_pass_count));

DEFINE_SCHEMA(timeline_event,
  VALUE(timeline_event, "class", class_id, IDENTIFIER),
  VALUE(timeline_event, "seconds", seconds, 0));

DEFINE_SCHEMA(fixed_class,
  VALUE(fixed_class, "class", class_id, IDENTIFIER),
  VALUE(fixed_class, "target", target, 0),
  VALUE(fixed_class, "title", title, 0));

DEFINE_SCHEMA(reported_value,
  VALUE(reported_value, "value", value_index, 0),
  VALUE(reported_value, "label", label, 0),
  VALUE(reported_value, "differs", has_difference, 0),
  VALUE(reported_value, "places", locations, 0),
  VALUE(reported_value, "layouts", layouts, 0));

DEFINE_SCHEMA(reported_table,
  VALUE(reported_table, "origin", origin, NULLABLE),
  VALUE(reported_table, "target", target, IDENTIFIER),
  VALUE(reported_table, "isa", isa, IDENTIFIER),
  VALUE(reported_table, "signature", signature, IDENTIFIER),
  VALUE(reported_table, "parties", parties, 0),
  VALUE(reported_table, "roles", roles, 0),
  VALUE(reported_table, "absent", skip_reasons, 0),
  RECORD(reported_table, "values", values, 0, reported_value));

DEFINE_SCHEMA(kind_coverage,
  VALUE(kind_coverage, nullptr, kind, IDENTIFIER),
  VALUE(kind_coverage, "argument_in_registers", register_argument_count, 0),
  VALUE(kind_coverage, "argument_in_memory", memory_argument_count, 0),
  VALUE(kind_coverage, "result_in_registers", register_result_count, 0),
  VALUE(kind_coverage, "result_in_memory", memory_result_count, 0),
  VALUE(kind_coverage, "variadic", variadic_count, 0));

DEFINE_SCHEMA(target_coverage,
  VALUE(target_coverage, nullptr, target, IDENTIFIER),
  RECORD(target_coverage, nullptr, kinds, MAP, kind_coverage));

DEFINE_SCHEMA(reported_simd_checks,
  VALUE(reported_simd_checks, "lane_operations", lane_operation_count, 0),
  VALUE(reported_simd_checks, "maps", map_count, 0),
  VALUE(reported_simd_checks, "names", name_count, 0),
  VALUE(reported_simd_checks, "skipped", skipped_count, 0));

DEFINE_SCHEMA(reported_sources,
  VALUE_IF(reported_sources, "random", random_count, 0, has_counts),
  VALUE_IF(reported_sources, "guided", guided_count, 0, has_counts),
  VALUE_IF(reported_sources, "enumeration", enumeration_count, 0, has_counts));

DEFINE_SCHEMA(reported_waivers,
  VALUE(reported_waivers, "findings", finding_count, 0),
  VALUE(reported_waivers, "functions", function_count, 0),
  VALUE(reported_waivers, "function_names", function_names, 0),
  VALUE(reported_waivers, "unmatched_patterns", unmatched_patterns, 0));

DEFINE_SCHEMA(run_settings,
  VALUE(run_settings, "shard", shard_index, 0),
  VALUE(run_settings, "shards", shard_count, 0),
  VALUE(run_settings, "inputs", input_hash, OMIT_IF_EMPTY),
  VALUE(run_settings, "skip", skip_patterns, OMIT_IF_EMPTY),
  VALUE_IF(run_settings, "count", signature_limit, 0, has_campaign_settings),
  VALUE_IF(run_settings, "seconds", time_limit_seconds, 0, has_campaign_settings),
  VALUE_IF(run_settings, "sources", source_mask, 0, has_campaign_settings),
  VALUE_IF(run_settings, "blind", is_blind, 0, has_campaign_settings),
  VALUE_IF(run_settings, "panel", has_panel, 0, has_campaign_settings),
  VALUE_IF(run_settings, "targets", targets, 0, has_campaign_settings),
  VALUE_IF(run_settings, "levels", levels, 0, has_campaign_settings),
  VALUE_IF(run_settings, "known", known_paths, EXACT_PATHS, has_campaign_settings),
  VALUE_IF(run_settings, "replays", replay_paths, EXACT_PATHS, has_campaign_settings),
  VALUE_IF(run_settings, "parties", parties, 0, has_campaign_settings),
  VALUE_IF(run_settings, "versions", party_versions, 0, has_campaign_settings));

DEFINE_SCHEMA(enumeration_position,
  VALUE(enumeration_position, nullptr, target, IDENTIFIER),
  VALUE(enumeration_position, nullptr, index, 0));

DEFINE_SCHEMA(pending_recheck,
  VALUE(pending_recheck, "target", target, 0),
  VALUE(pending_recheck, "isa", isa, 0),
  VALUE(pending_recheck, "signature", signature, 0),
  VALUE(pending_recheck, "charged", assigned_class_ids, OMIT_IF_EMPTY));

DEFINE_SCHEMA(run_progress,
  VALUE(run_progress, "next", next_index, 0),
  VALUE(run_progress, "has_replayed", has_replayed, 0),
  RECORD(run_progress, "enumerated", enumeration_positions, MAP, enumeration_position),
  RECORD(run_progress, "rechecks", rechecks, OMIT_IF_EMPTY, pending_recheck));

DEFINE_SCHEMA(signature_log_reference,
  VALUE(signature_log_reference, "file", file_name, 0),
  VALUE(signature_log_reference, "bytes", byte_count, 0));

DEFINE_SCHEMA(run_part,
  VALUE(run_part, "id", id, 0),
  VALUE(run_part, "command", command, 0),
  VALUE_IF(run_part, "seed", seed, 0, has_seed),
  RECORD(run_part, "settings", settings, 0, run_settings),
  VALUE(run_part, "signatures", signature_count, 0),
  VALUE(run_part, "failure", failure, NULLABLE));

DEFINE_SCHEMA(run_report,
  VALUE(run_report, FORMAT_VERSION_KEY, format_version, 0),
  VALUE(run_report, "command", command, 0),
  VALUE_IF(run_report, "seed", seed, 0, has_seed),
  VALUE(run_report, "seconds", seconds, 0),
  VALUE(run_report, "failure", failure, NULLABLE),
  VALUE(run_report, "signatures", signature_count, 0),
  VALUE(run_report, "compared_across_targets", cross_target_count, 0),
  VALUE(run_report, "replayed", replayed_count, 0),
  VALUE(run_report, "replayed_in_process", was_replayed_in_process, 0),
  RECORD(run_report, "computations", simd_checks, 0, reported_simd_checks),
  RECORD(run_report, "sources", sources, 0, reported_sources),
  RECORD(run_report, "targets", platforms, 0, reported_platform),
  VALUE(run_report, "left_out", omissions, 0),
  RECORD(run_report, "findings", findings, 0, reported_finding),
  RECORD(run_report, "waived", waivers, OMIT_IF_EMPTY, reported_waivers),
  RECORD(run_report, "timeline", timeline, 0, timeline_event),
  RECORD(run_report, "fixed", fixed_classes, 0, fixed_class),
  RECORD(run_report, "placements", tables, 0, reported_table),
  RECORD(run_report, "coverage", coverage, MAP, target_coverage),
  RECORD(run_report, "settings", settings, OMIT_IF_EMPTY, run_settings),
  RECORD(run_report, "progress", progress, OMIT_IF_EMPTY, run_progress),
  VALUE(run_report, "id", id, OMIT_IF_EMPTY),
  VALUE(run_report, "started", start_time, OMIT_IF_EMPTY),
  RECORD(run_report, "tried", signature_log, OMIT_IF_EMPTY, signature_log_reference),
  RECORD(run_report, "merged", parts, OMIT_IF_EMPTY, run_part));

DEFINE_SCHEMA(run_summary,
  VALUE(run_summary, "folder", directory, 0),
  VALUE(run_summary, "started", start_time, 0),
  VALUE(run_summary, "toolchains", toolchains, 0),
  VALUE(run_summary, "verdict", verdict, 0));

DEFINE_SCHEMA(value_change,
  VALUE(value_change, "label", label, 0),
  VALUE(value_change, "aspect", aspect, 0),
  VALUE(value_change, "old", old_text, 0),
  VALUE(value_change, "new", new_text, 0));

DEFINE_SCHEMA(placement_change,
  VALUE(placement_change, "origin", origin, 0),
  VALUE(placement_change, "target", target, 0),
  VALUE(placement_change, "isa", isa, 0),
  VALUE(placement_change, "signature", signature, 0),
  RECORD(placement_change, "values", values, 0, value_change),
  VALUE(placement_change, "old_parties", old_parties, 0),
  VALUE(placement_change, "new_parties", new_parties, 0));

DEFINE_SCHEMA(diff_report,
  VALUE(diff_report, FORMAT_VERSION_KEY, format_version, 0),
  VALUE(diff_report, "command", command, 0),
  VALUE(diff_report, "failure", failure, NULLABLE),
  RECORD(diff_report, "old", old_run, 0, run_summary),
  RECORD(diff_report, "new", new_run, 0, run_summary),
  VALUE(diff_report, "fail_on_new", should_fail_on_new, 0),
  RECORD(diff_report, "regressions", groups[DIFF_REGRESSIONS], 0, reported_finding),
  RECORD(diff_report, "newly_found", groups[DIFF_NEWLY_FOUND], 0, reported_finding),
  RECORD(diff_report, "fixed", groups[DIFF_FIXED], 0, reported_finding),
  RECORD(diff_report, "still_failing", groups[DIFF_STILL_FAILING], 0, reported_finding),
  RECORD(diff_report, "no_longer_tested", groups[DIFF_NO_LONGER_TESTED], 0, reported_finding),
  RECORD(diff_report, "changed", changes, 0, placement_change),
  VALUE(diff_report, "placements_compared", compared_table_count, 0));

DEFINE_SCHEMA(history_entry,
  VALUE(history_entry, "folder", directory, 0),
  VALUE(history_entry, "started", start_time, 0),
  VALUE(history_entry, "toolchains", toolchains, 0),
  VALUE(history_entry, "failure", failure, NULLABLE),
  VALUE(history_entry, "report_url", report_url, NULLABLE),
  VALUE(history_entry, "diff_url", diff_url, NULLABLE),
  VALUE(history_entry, "signatures", signature_count, 0),
  VALUE(history_entry, "classes", class_count, 0),
  VALUE(history_entry, "not_known", failing_class_count, 0),
  VALUE(history_entry, "first_seen", first_seen_class_count, 0),
  VALUE(history_entry, "classes_so_far", cumulative_class_count, 0),
  VALUE_IF(history_entry, "regressions", regression_count, 0, has_diff),
  VALUE_IF(history_entry, "newly_found", newly_found_count, 0, has_diff),
  VALUE_IF(history_entry, "fixed", fixed_count, 0, has_diff));

DEFINE_SCHEMA(history_report,
  VALUE(history_report, FORMAT_VERSION_KEY, format_version, 0),
  VALUE(history_report, "command", command, 0),
  RECORD(history_report, "runs", entries, 0, history_entry));

DEFINE_SCHEMA(doctor_compiler,
  VALUE(doctor_compiler, "target", target, 0),
  VALUE(doctor_compiler, "name", name, 0),
  VALUE(doctor_compiler, "version", version, 0),
  VALUE(doctor_compiler, "path", path, 0),
  VALUE(doctor_compiler, "reference", is_reference, 0));

DEFINE_SCHEMA(doctor_platform,
  VALUE(doctor_platform, "name", target, 0),
  VALUE(doctor_platform, "isa", isa, 0),
  VALUE(doctor_platform, "emulator", emulator, NULLABLE),
  VALUE(doctor_platform, "works", is_working, 0));

DEFINE_SCHEMA(doctor_libraries,
  VALUE(doctor_libraries, "jansson", jansson_version, 0),
  VALUE(doctor_libraries, "xxhash", xxhash_version, 0));

DEFINE_SCHEMA(doctor_report,
  VALUE(doctor_report, FORMAT_VERSION_KEY, format_version, 0),
  VALUE(doctor_report, "ready", is_ready, 0),
  VALUE(doctor_report, "failure", failure, NULLABLE),
  RECORD(doctor_report, "compilers", compilers, 0, doctor_compiler),
  VALUE(doctor_report, "clangs", clangs, 0),
  RECORD(doctor_report, "targets", platforms, 0, doctor_platform),
  RECORD(doctor_report, "libraries", libraries, 0, doctor_libraries),
  VALUE(doctor_report, "left_out", omissions, 0),
  VALUE(doctor_report, "suggestions", suggestions, 0));

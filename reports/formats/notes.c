/* Formats the summary lines of a run report: parties, coverage and signature sources. */
#include <string.h>

#include "oracles/model/party_id.h"
#include "reports/formats/descriptions.h"
#include "reports/model/report_schema.h"

static void append_skip_note(GString *notes, const char *party_name, const char *verb, size_t count,
                             const char *first_reason) {
  if (count)
    g_string_append_printf(notes, "%s %s %zu signature%s %s\n", party_name, verb, count,
                           count == 1 ? ":" : "s; the first:", get_text_or_empty(first_reason));
}

static void append_party_notes(GString *notes, const struct reported_party *party, bool is_campaign) {
  struct party_id id = parse_party_id(party->name);
  if (party->called_count && party->is_ffi && id.kind != PARTY_VFFI)
    g_string_append_printf(notes, "%s ran %zu signature%s, and passed %zu where the compilers agree\n", party->name,
                           party->called_count, get_plural_suffix(party->called_count), party->confirmed_count);
  if (is_vffi_interpreter(id)) /* its skip counts duplicate those of vffi's JIT party */
    return;
  append_skip_note(notes, party->name, "lacks a type of", party->lacking_count, party->reasons.lacking);
  append_skip_note(notes, party->name, "rejected", party->rejected_count, party->reasons.rejected);
  append_skip_note(notes, party->name, "skipped", party->too_large_count, party->reasons.too_large);
  if (is_campaign) /* a campaign reports refusals and crashes by class instead */
    return;
  append_skip_note(notes, party->name, "refused", party->refused_count, party->reasons.refused);
  append_skip_note(notes, party->name, "crashed or hung on", party->crashed_count, party->reasons.crashed);
}

static bool is_dialect_party(const struct reported_party *party) {
  return has_text(party->profile) && party->is_ffi && !is_vffi_interpreter(parse_party_id(party->name));
}

/* Sums `confirmed_count` by profile, because one party name can have a different profile on each target. */
static void append_dialect_counts(GString *notes, const struct run_report *report) {
  g_autoptr(GPtrArray) profiles = create_string_list();
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms)
    FOR_EACH_POINTER (struct reported_party, party, platform->parties)
      if (is_dialect_party(party))
        append_unique_string(profiles, party->profile);
  for (size_t i = 0; i < profiles->len; i++) {
    size_t count = 0;
    FOR_EACH_POINTER (struct reported_platform, platform, report->platforms)
      FOR_EACH_POINTER (struct reported_party, party, platform->parties)
        if (g_strcmp0(party->profile, get_string(profiles, i)) == 0 && is_dialect_party(party))
          count += party->confirmed_count;
    g_string_append_printf(notes, "%s%zu as %s%s", i ? ", " : "Refused signatures that passed in a dialect: ", count,
                           get_string(profiles, i), i + 1 == profiles->len ? "\n" : "");
  }
}

static void append_vffi_notes(GString *notes, const struct run_report *report, const struct reported_party *vffi) {
  size_t explained_count =
      vffi->refused_as_observed_count + vffi->refused_as_failing_count + vffi->refused_for_other_versions_count;
  if (vffi->refused_count && is_campaign_report(report))
    g_string_append_printf(
        notes,
        "Of vffi's %zu refusal%s, the compilers were seen to differ on %zu, and to crash or fail a call on %zu; "
        "%zu concern versions that are not in the run; %zu unconfirmed\n",
        vffi->refused_count, get_plural_suffix(vffi->refused_count), vffi->refused_as_observed_count,
        vffi->refused_as_failing_count, vffi->refused_for_other_versions_count, vffi->refused_count - explained_count);
  if (is_campaign_report(report))
    append_dialect_counts(notes, report);
  g_autoptr(GHashTable) profile_notes = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms)
    FOR_EACH_POINTER (struct reported_party, party, platform->parties)
      if (has_text(party->profile_note) && g_hash_table_add(profile_notes, (char *)party->profile_note))
        g_string_append_printf(notes, "%s\n", party->profile_note);
}

static void append_party_summary(GString *notes, const struct run_report *report) {
  g_autoptr(reported_platform) sum = sum_platforms(report, nullptr);
  for (size_t i = 0; i < sum->parties->len; i++) {
    const struct reported_party *party = sum->parties->pdata[i];
    g_string_append_printf(notes, "%s%s%s", i ? ", " : "Parties: ", party->name,
                           i + 1 == sum->parties->len ? "\n" : "");
  }
  FOR_EACH_POINTER (struct reported_party, party, sum->parties)
    append_party_notes(notes, party, is_campaign_report(report));
  const struct reported_party *vffi = find_reported_party(sum, "vffi");
  if (vffi)
    append_vffi_notes(notes, report, vffi);
}

const struct target_coverage *find_target_coverage(const struct run_report *report, const struct target *target) {
  return find_record(&target_coverage_schema, report->coverage, &(struct target_coverage){.target = target->name});
}

size_t count_covered_values(const struct target_coverage *coverage, enum covered_kind kind, enum value_role role) {
  FOR_EACH_POINTER (struct kind_coverage, counts, coverage->kinds)
    if (strcmp(counts->kind, covered_kind_names[kind]) == 0)
      return (size_t[VALUE_ROLE_COUNT]){counts->register_argument_count + counts->memory_argument_count,
                                        counts->register_result_count + counts->memory_result_count,
                                        counts->variadic_count}[role];
  return 0;
}

static void append_coverage(GString *notes, const struct run_report *report, const struct target *target) {
  static const char *const role_names[VALUE_ROLE_COUNT] = {"as an argument", "as a result", "after `...`"};
  const struct target_coverage *coverage = find_target_coverage(report, target);
  size_t role_count = target->unsupported_features & VFFI_HAS_ELLIPSIS ? VALUE_ROLE_VARIADIC : VALUE_ROLE_COUNT;
  size_t possible_count = 0;
  size_t missed_count = 0;
  g_autoptr(GString) missed_lines = g_string_new("");
  for (enum value_role role = 0; coverage && role < role_count; role++) {
    g_autoptr(GPtrArray) missed_kinds = create_string_list();
    for (size_t kind = 0; kind < COVERED_KIND_COUNT; kind++) {
      possible_count += is_kind_supported(target, kind);
      if (is_kind_supported(target, kind) && !count_covered_values(coverage, kind, role))
        append_string(missed_kinds, covered_kind_names[kind]);
    }
    missed_count += missed_kinds->len;
    g_autofree char *names = join_strings(missed_kinds, ", ");
    if (missed_kinds->len)
      g_string_append_printf(missed_lines, "  not %s: %s\n", role_names[role], names);
  }
  if (missed_count < possible_count)
    g_string_append_printf(notes, "%s: covered %zu of %zu pairs of a type kind and a role\n%s", target->name,
                           possible_count - missed_count, possible_count, missed_lines->str);
}

static void append_signature_count(GString *notes, const char *label, size_t count) {
  if (count)
    g_string_append_printf(notes, "%s: %zu signature%s\n", label, count, get_plural_suffix(count));
}

char *format_waiver_notes(const struct run_report *report) {
  constexpr size_t MAX_LISTED_NAMES = 20;
  if (!report->waivers)
    return g_strdup("");
  GString *notes = g_string_new("");
  const GPtrArray *names = report->waivers->function_names;
  for (size_t i = 0; i < MIN(names->len, MAX_LISTED_NAMES); i++)
    g_string_append_printf(notes, "%s%s", i ? ", " : "Functions waived by --skip: ", get_string(names, i));
  if (names->len > MAX_LISTED_NAMES)
    g_string_append_printf(notes, ", and %zu more", names->len - MAX_LISTED_NAMES);
  g_string_append(notes, names->len ? "\n" : "");
  FOR_EACH_POINTER (char, pattern, report->waivers->unmatched_patterns)
    g_string_append_printf(notes, "--skip '%s' matches no function\n", pattern);
  return g_string_free(notes, false);
}

char *format_run_notes(const struct run_report *report) {
  GString *notes = g_string_new("");
  append_party_summary(notes, report);
  if (is_campaign_report(report)) {
    for (size_t i = 0; i < TARGET_COUNT; i++)
      append_coverage(notes, report, &targets[i]);
    g_string_append_printf(notes, "Sources: %zu guided by libFuzzer, %zu enumerated, %zu random\n",
                           report->sources.guided_count, report->sources.enumeration_count,
                           report->sources.random_count);
  }
  append_signature_count(notes, "Replayed", report->replayed_count);
  append_signature_count(notes, "Compared across architectures", report->cross_target_count);
  const struct reported_simd_checks *checks = &report->simd_checks;
  if (checks->lane_operation_count || checks->skipped_count)
    g_string_append_printf(notes, "SIMD checks passed: %zu lane operations, %zu maps, %zu names; %zu skipped\n",
                           checks->lane_operation_count, checks->map_count, checks->name_count, checks->skipped_count);
  if (report->was_replayed_in_process)
    g_string_append(notes, "The file was also replayed in the libFuzzer targets\n");
  FOR_EACH_POINTER (char, omission, report->omissions)
    g_string_append_printf(notes, "Left out: %s\n", omission);
  g_autofree char *waiver_notes = format_waiver_notes(report);
  return g_string_free(g_string_append(notes, waiver_notes), false);
}

/* Writes a run report through a `struct markup`. */
#include "reports/formats/descriptions.h"
#include "reports/formats/page.h"
#include "reports/model/report_schema.h"

static void write_timeline(const struct page *page, const struct run_report *report) {
  g_autoptr(GArray) points = CREATE_ARRAY(struct chart_point);
  double class_count = 0;
  APPEND(points, (struct chart_point){});
  FOR_EACH_POINTER (struct timeline_event, event, report->timeline) {
    APPEND(points, (struct chart_point){event->seconds, class_count});
    class_count++;
    APPEND(points, (struct chart_point){event->seconds, class_count});
  }
  APPEND(points, (struct chart_point){report->seconds, class_count});
  g_autofree char *last_label = g_strdup_printf("%.0f s", report->seconds);
  page->markup->write_chart(page->out, "Classes found over time", points, "0 s", last_label);
}

/* Writes `report->findings`. Those that do not cause exit status 1 are last: collapsed in HTML, else as table rows. */
static void write_findings(const struct page *page, const struct run_report *report) {
  write_heading(page, 2, "Findings (%u)", report->findings->len);
  if (page->markup->write_filters)
    page->markup->write_filters(page->out);
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings)
    if (is_failing_finding(report, finding))
      write_finding(page, finding, finding->is_known ? "known" : "new", true);
  g_autoptr(page_table) table = CREATE_TABLE("Known class", "Target", "Signatures", "What");
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings) {
    if (is_failing_finding(report, finding))
      continue;
    if (page->markup->write_collapsible_finding || finding->is_waived) {
      write_finding(page, finding, finding->is_waived ? "waived" : "known", false);
    } else {
      ADD_TEXT_CELLS(table, finding->class_id, finding->target);
      add_count_cell(table, finding->signature_count);
      ADD_TEXT_CELLS(table, get_finding_title(finding));
    }
  }
  if (table->cells->len > table->column_count)
    page->markup->write_table(page->out, table);
  FOR_EACH_POINTER (struct fixed_class, class, report->fixed_classes) {
    g_autofree char *description = describe_fixed_class(class);
    page->markup->write_paragraph(page->out, description);
  }
}

static void write_platforms(const struct page *page, const struct run_report *report) {
  write_heading(page, 2, "What was run");
  g_autoptr(page_table) table = CREATE_TABLE("Target", "ISA", "Runs", "Signatures", "Calls", "vffi passed");
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms) {
    ADD_TEXT_CELLS(table, platform->target, platform->isa, platform->is_emulated ? "QEMU" : "native");
    add_count_cell(table, platform->signature_count);
    add_count_cell(table, platform->call_count);
    add_count_cell(table, platform->confirmed_count);
  }
  page->markup->write_table(page->out, table);
  g_autofree char *notes = format_run_notes(report);
  page->markup->write_code(page->out, notes);
}

static void add_pairing_cell(struct page_table *table, const struct reported_caller *caller, const char *callee_name) {
  const struct reported_callee *callee =
      find_record(&reported_callee_schema, caller->callees, &(struct reported_callee){.name = callee_name});
  if (callee)
    add_cell(table, callee->failure_count ? "bad" : "good", "%zu / %zu", callee->failure_count,
             callee->signature_count);
  else
    ADD_TEXT_CELLS(table, "");
}

static void write_pairing_matrix(const struct page *page, const struct run_report *report, const char *target) {
  g_autoptr(reported_platform) sum = sum_platforms(report, target);
  g_autoptr(GPtrArray) headings = create_string_list();
  append_string(headings, "caller \\ callee");
  FOR_EACH_POINTER (struct reported_caller, caller, sum->callers)
    FOR_EACH_POINTER (struct reported_callee, callee, caller->callees)
      append_unique_string(headings, callee->name);
  g_autoptr(page_table) table = create_page_table((const char *const *)headings->pdata);
  FOR_EACH_POINTER (struct reported_caller, caller, sum->callers) {
    ADD_TEXT_CELLS(table, caller->name);
    for (size_t i = 1; i < headings->len; i++)
      add_pairing_cell(table, caller, get_string(headings, i));
  }
  page->markup->write_heading(page->out, 3, target);
  page->markup->write_table(page->out, table);
}

static void write_pairings(const struct page *page, const struct run_report *report) {
  write_heading(page, 2, "Callers and callees");
  page->markup->write_paragraph(
      page->out, "Each cell has the signatures that failed, of those that the pair called, over the target's ISA "
                 "levels. Known classes are included.");
  g_autoptr(GHashTable) written_targets = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms)
    if (g_hash_table_add(written_targets, (char *)platform->target))
      write_pairing_matrix(page, report, platform->target);
}

static void add_coverage_cell(struct page_table *table, const struct target_coverage *coverage,
                              const struct target *target, enum covered_kind kind) {
  size_t argument_count = count_covered_values(coverage, kind, VALUE_ROLE_ARGUMENT);
  size_t result_count = count_covered_values(coverage, kind, VALUE_ROLE_RESULT);
  size_t variadic_count = count_covered_values(coverage, kind, VALUE_ROLE_VARIADIC);
  bool is_complete =
      argument_count && result_count && (variadic_count || target->unsupported_features & VFFI_HAS_ELLIPSIS);
  if (is_kind_supported(target, kind))
    add_cell(table, is_complete ? "good" : "number", "%zu / %zu / %zu", argument_count, result_count, variadic_count);
  else
    ADD_TEXT_CELLS(table, "");
}

static void write_coverage(const struct page *page, const struct run_report *report) {
  write_heading(page, 2, "Feature coverage");
  page->markup->write_paragraph(page->out, "Values of each kind: as arguments / as results / after the ellipsis.");
  g_autoptr(GPtrArray) headings = create_string_list();
  append_string(headings, "Kind");
  const struct target_coverage *coverage[TARGET_COUNT];
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    coverage[i] = find_target_coverage(report, &targets[i]);
    if (coverage[i])
      append_string(headings, targets[i].name);
  }
  g_autoptr(page_table) table = create_page_table((const char *const *)headings->pdata);
  for (size_t kind = 0; kind < COVERED_KIND_COUNT; kind++) {
    ADD_TEXT_CELLS(table, covered_kind_names[kind]);
    for (size_t i = 0; i < TARGET_COUNT; i++)
      if (coverage[i])
        add_coverage_cell(table, coverage[i], &targets[i], kind);
  }
  page->markup->write_table(page->out, table);
}

void write_run_page(const struct page *page, const struct run_report *report) {
  g_autofree char *verdict = format_run_summary_line(report);
  g_autofree char *toolchains = format_run_toolchains(report);
  g_autofree char *failure = g_strconcat("Incomplete: ", report->failure, nullptr);
  g_autofree char *tables = format_explain_tables(report);
  page->markup->write_paragraph(page->out, verdict);
  if (has_text(report->failure))
    page->markup->write_paragraph(page->out, failure);
  page->markup->write_paragraph(page->out, toolchains);
  if (is_campaign_report(report) && page->markup->write_chart)
    write_timeline(page, report);
  write_findings(page, report);
  if (*tables) {
    write_heading(page, 2, "Placements");
    page->markup->write_code(page->out, tables);
  }
  write_platforms(page, report);
  write_pairings(page, report);
  write_coverage(page, report);
}

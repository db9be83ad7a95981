/* Writes a diff report through a `struct markup`. */
#include "reports/formats/descriptions.h"
#include "reports/formats/page.h"

/* Writes the findings of `group`: regressions and newly found classes that are not known in full, and the others
 * collapsed in HTML or else as table rows. */
static void write_diff_group(const struct page *page, const struct diff_report *diff, enum diff_group group) {
  if (!diff->groups[group]->len)
    return;
  write_heading(page, 2, "%s (%u)", diff_group_labels[group].heading, diff->groups[group]->len);
  g_autoptr(page_table) table = CREATE_TABLE("Class", "Target", "Kind", "What");
  FOR_EACH_POINTER (struct reported_finding, finding, diff->groups[group]) {
    bool is_open = group == DIFF_REGRESSIONS || (group == DIFF_NEWLY_FOUND && !finding->is_known);
    if (is_open || page->markup->write_collapsible_finding)
      write_finding(page, finding, diff_group_labels[group].status, is_open);
    else
      ADD_TEXT_CELLS(table, finding->class_id, finding->target, finding->kind, get_finding_title(finding));
  }
  if (table->cells->len > table->column_count)
    page->markup->write_table(page->out, table);
}

static void add_run_row(struct page_table *table, const char *label, const struct run_summary *run) {
  ADD_TEXT_CELLS(table, label, run->directory, run->start_time, run->toolchains, run->verdict);
}

void write_diff_page(const struct page *page, const struct diff_report *diff) {
  g_autoptr(page_table) table = CREATE_TABLE("", "Run", "Started", "Toolchains", "Result");
  add_run_row(table, "old", &diff->old_run);
  add_run_row(table, "new", &diff->new_run);
  page->markup->write_table(page->out, table);
  if (page->markup->write_filters)
    page->markup->write_filters(page->out);
  for (enum diff_group group = 0; group < DIFF_GROUP_COUNT; group++)
    write_diff_group(page, diff, group);
  write_heading(page, 2, "Changed placements and layouts (%u)", diff->changes->len);
  if (!diff->compared_table_count)
    page->markup->write_paragraph(page->out, "The runs have no placements in common. Runs with --panel do.");
  FOR_EACH_POINTER (struct placement_change, change, diff->changes) {
    g_autofree char *headline = format_change_headline(change);
    g_autofree char *details = format_change_details(change);
    page->markup->write_paragraph(page->out, headline);
    page->markup->write_code(page->out, details);
  }
}

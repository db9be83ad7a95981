/* Writes a history report through a `struct markup`. */
#include "reports/formats/page.h"
#include "reports/model/schema.h"

/* Plots the size_t member at `count_offset` of each struct history_entry in `entries`, if the format has charts. */
static void write_trend_chart(const struct page *page, const GPtrArray *entries, const char *title,
                              size_t count_offset) {
  if (!page->markup->write_chart || !entries->len)
    return;
  g_autoptr(GArray) points = CREATE_ARRAY(struct chart_point);
  for (size_t i = 0; i < entries->len; i++)
    APPEND(points, (struct chart_point){(double)i, (double)GET_MEMBER(size_t, entries->pdata[i], count_offset)});
  const struct history_entry *first = entries->pdata[0];
  const struct history_entry *last = entries->pdata[entries->len - 1];
  page->markup->write_chart(page->out, title, points, first->start_time, last->start_time);
}

static void add_history_table_row(struct page_table *table, const struct history_entry *entry) {
  add_cell(table, "", "%s", entry->start_time)->link = entry->report_url;
  ADD_TEXT_CELLS(table, entry->toolchains);
  add_count_cell(table, entry->signature_count);
  add_count_cell(table, entry->class_count);
  add_count_cell(table, entry->failing_class_count);
  add_count_cell(table, entry->first_seen_class_count);
  if (entry->has_diff) {
    add_count_cell(table, entry->fixed_count);
    add_cell(table, entry->regression_count ? "bad" : "good", "%zu", entry->regression_count)->link = entry->diff_url;
  } else {
    ADD_TEXT_CELLS(table, "", "");
  }
  ADD_TEXT_CELLS(table, get_text_or_empty(entry->failure));
}

void write_history_page(const struct page *page, const struct history_report *history) {
  const GPtrArray *entries = history->entries;
  write_trend_chart(page, entries, "Signatures in each run", offsetof(struct history_entry, signature_count));
  write_trend_chart(page, entries, "Classes seen so far", offsetof(struct history_entry, cumulative_class_count));
  write_trend_chart(page, entries, "Classes that are not known", offsetof(struct history_entry, failing_class_count));
  write_trend_chart(page, entries, "Regressions", offsetof(struct history_entry, regression_count));
  g_autoptr(page_table) table = CREATE_TABLE("Started", "Toolchains", "Signatures", "Classes", "Not known",
                                             "First seen", "Fixed", "Regressions", "Incomplete");
  for (size_t i = entries->len; i--;)
    add_history_table_row(table, entries->pdata[i]);
  page->markup->write_table(page->out, table);
}

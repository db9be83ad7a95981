#include "reports/formats/page.h"

#include <string.h>

#include "reports/formats/descriptions.h"

void write_heading(const struct page *page, int level, const char *format, ...) {
  g_autofree char *text = FORMAT_ARGUMENTS(format);
  page->markup->write_heading(page->out, level, text);
}

void write_finding(const struct page *page, const struct reported_finding *finding, const char *status, bool is_open) {
  if (page->markup->write_collapsible_finding) {
    page->markup->write_collapsible_finding(page->out, finding, status, is_open);
    return;
  }
  g_autofree char *headline = format_finding_headline(finding);
  g_autofree char *signature = split_signature_lines(finding->signature);
  g_autofree char *explanation = join_strings(finding->explanation, "\n");
  page->markup->write_heading(page->out, 3, headline);
  page->markup->write_paragraph(page->out, get_finding_title(finding));
  page->markup->write_code(page->out, signature);
  page->markup->write_code(page->out, explanation);
  page->markup->write_code(page->out, finding->replay_command);
}

struct page_table *create_page_table(const char *const *headings) {
  struct page_table *table = g_new0(struct page_table, 1);
  table->cells = CREATE_ARRAY(struct table_cell);
  add_text_cells(table, headings);
  table->column_count = table->cells->len;
  return table;
}

void free_page_table(struct page_table *table) {
  FOR_EACH (struct table_cell, cell, table->cells)
    g_free(cell->text);
  g_array_unref(table->cells);
  g_free(table);
}

struct table_cell *add_cell(struct page_table *table, const char *css_class, const char *format, ...) {
  struct table_cell cell = {.text = FORMAT_ARGUMENTS(format), .css_class = css_class};
  g_array_append_val(table->cells, cell);
  return &g_array_index(table->cells, struct table_cell, table->cells->len - 1);
}

void add_count_cell(struct page_table *table, size_t count) {
  add_cell(table, "number", "%zu", count);
}

void add_text_cells(struct page_table *table, const char *const *texts) {
  for (; *texts; texts++)
    add_cell(table, "", "%s", *texts);
}

void write_xml(FILE *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_autoptr(GString) escaped = g_string_new(markup);
  /* U+FFFE and U+FFFF are valid UTF-8, but XML cannot represent them. */
  g_string_replace(escaped, "\xef\xbf\xbe", "?", 0);
  g_string_replace(escaped, "\xef\xbf\xbf", "?", 0);
  fputs(escaped->str, out);
}

void write_markdown_text(FILE *out, const char *text) {
  for (; *text; text++)
    fprintf(out, strchr("\\`*_[]<>|&~#$", *text) ? "\\%c" : "%c", *text == '\n' ? ' ' : *text);
}

/* Splits `text` at CR as well as at LF, because Markdown treats a lone CR as a line ending. */
void write_indented_text(FILE *out, const char *text) {
  while (*text) {
    size_t length = strcspn(text, "\r\n");
    fprintf(out, "%s%.*s\n", length ? "    " : "", (int)length, text);
    text += length;
    text += *text == '\r';
    text += *text == '\n';
  }
}

void write_indented_code(FILE *out, const char *text) {
  write_indented_text(out, text);
  fputc('\n', out);
}

/* The Markdown format. Code blocks are indented, not fenced, so that backticks in their content cannot close them. */
#include "reports/formats/descriptions.h"
#include "reports/formats/page.h"

static void write_markdown_paragraph(FILE *out, const char *text) {
  write_markdown_text(out, text);
  fputs("\n\n", out);
}

static void write_markdown_heading(FILE *out, int level, const char *text) {
  fprintf(out, "%.*s ", level, "####");
  write_markdown_paragraph(out, text);
}

static void write_markdown_table(FILE *out, const struct page_table *table) {
  for (size_t cell_count = 1; cell_count <= table->cells->len; cell_count++) {
    fputs("| ", out);
    write_markdown_text(out, g_array_index(table->cells, struct table_cell, cell_count - 1).text);
    fputs(cell_count % table->column_count ? " " : " |\n", out);
    for (size_t i = 0; cell_count == table->column_count && i < table->column_count; i++)
      fputs(i + 1 == table->column_count ? "|---|\n" : "|---", out);
  }
  fputc('\n', out);
}

static const struct markup markup = {.write_heading = write_markdown_heading,
                                     .write_paragraph = write_markdown_paragraph,
                                     .write_code = write_indented_code,
                                     .write_table = write_markdown_table};

static void write_run_report_markdown(FILE *out, const struct run_report *report, bool) {
  struct page page = {out, &markup};
  write_heading(&page, 1, "abifuzz %s", report->command);
  write_run_page(&page, report);
}

static void write_diff(FILE *out, const struct diff_report *diff) {
  g_autofree char *verdict = format_diff_summary_line(diff);
  write_markdown_heading(out, 1, "abifuzz diff");
  write_markdown_paragraph(out, verdict);
  write_diff_page(&(struct page){out, &markup}, diff);
}

static void write_history(FILE *out, const struct history_report *history) {
  write_markdown_heading(out, 1, "abifuzz history");
  write_history_page(&(struct page){out, &markup}, history);
}

const struct report_format markdown_format = {"md", write_run_report_markdown, write_diff, write_history, nullptr};

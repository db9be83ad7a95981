/* The HTML format: one page that loads no other resource. */
#include "reports/formats/descriptions.h"
#include "reports/formats/page.h"

// clang-format off
static const char page_style[] = {
#embed "reports/formats/page.css" suffix(, 0)
};
static const char page_script[] = {
#embed "reports/formats/page.js" suffix(, 0)
};
// clang-format on

static void write_html_heading(FILE *out, int level, const char *text) {
  write_xml(out, "<h%d>%s</h%d>\n", level, text, level);
}

static void write_html_paragraph(FILE *out, const char *text) {
  write_xml(out, "<p>%s</p>\n", text);
}

static void write_html_code(FILE *out, const char *text) {
  write_xml(out, "<pre>%s</pre>\n", text);
}

static void write_html_table(FILE *out, const struct page_table *table) {
  fputs("<div class=\"wide\"><table>\n", out);
  for (size_t row_start = 0; row_start < table->cells->len; row_start += table->column_count) {
    const char *tag = row_start ? "td" : "th";
    fputs("<tr>", out);
    for (size_t i = 0; i < table->column_count; i++) {
      const struct table_cell *cell = &g_array_index(table->cells, struct table_cell, row_start + i);
      fprintf(out, "<%s class=\"%s\">", tag, cell->css_class);
      if (cell->link)
        write_xml(out, "<a href=\"./%s\">%s</a></%s>", cell->link, cell->text, tag);
      else
        write_xml(out, "%s</%s>", cell->text, tag);
    }
    fputs("</tr>\n", out);
  }
  fputs("</table></div>\n", out);
}

static void write_html_filter_form(FILE *out) {
  fputs("<form id=\"filters\">"
        "<label>Status <select name=\"status\"><option value=\"\">any</select></label> "
        "<label>Kind <select name=\"kind\"><option value=\"\">any</select></label> "
        "<label>Target <select name=\"target\"><option value=\"\">any</select></label> "
        "<label>Text <input type=\"search\" name=\"text\"></label> <output name=\"shown\"></output></form>\n",
        out);
}

static void write_collapsible_finding(FILE *out, const struct reported_finding *finding, const char *status,
                                      bool is_open) {
  g_autofree char *headline = format_finding_headline(finding);
  g_autofree char *signature = split_signature_lines(finding->signature);
  g_autofree char *explanation = join_strings(finding->explanation, "\n");
  write_xml(out, "<details %sclass=\"finding\" data-status=\"%s\" data-kind=\"%s\" data-target=\"%s\">",
            is_open ? "open " : "", status, finding->kind, finding->target);
  write_xml(out, "<summary><b>%s</b><br><small>%s</small></summary>\n", get_finding_title(finding), headline);
  write_html_code(out, signature);
  write_html_code(out, explanation);
  write_placement_diagram(out, finding->views);
  if (finding->mismatch)
    write_mismatch_diagram(out, finding->mismatch);
  write_html_code(out, finding->replay_command);
  fputs("</details>\n", out);
}

static void write_chart_label(FILE *out, int x, int y, const char *anchor, const char *text) {
  write_xml(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>", x, y, anchor, text);
}

static void write_chart(FILE *out, const char *title, const GArray *points, const char *first_label,
                        const char *last_label) {
  constexpr int left = 64; /* the plot area, in SVG units */
  constexpr int top = 28;
  constexpr int width = 460;
  constexpr int height = 130;
  double last_x = g_array_index(points, struct chart_point, points->len - 1).x;
  double max_x = last_x > 0 ? last_x : 1;
  double max_y = 1;
  FOR_EACH (struct chart_point, point, points)
    max_y = MAX(max_y, point->y);
  fprintf(out,
          "<svg class=\"chart\" role=\"img\" viewBox=\"0 0 540 184\">"
          "<path class=\"axes\" d=\"M%d %dv%dh%d\"/><polyline points=\"",
          left, top, height, width);
  FOR_EACH (struct chart_point, point, points)
    fprintf(out, "%.1f,%.1f ", left + (width * point->x / max_x), top + (height * (1 - (point->y / max_y))));
  fputs("\"/>", out);
  g_autofree char *max_label = g_strdup_printf("%.0f", max_y);
  write_chart_label(out, left, 16, "start", title);
  write_chart_label(out, left - 6, top + 5, "end", max_label);
  write_chart_label(out, left - 6, top + height, "end", "0");
  write_chart_label(out, left, top + height + 18, "start", first_label);
  write_chart_label(out, left + width, top + height + 18, "end", last_label);
  fputs("</svg>\n", out);
}

static const struct markup markup = {write_html_heading, write_html_paragraph,   write_html_code,
                                     write_html_table,   write_html_filter_form, write_collapsible_finding,
                                     write_chart};

static void write_prologue(FILE *out, const char *command) {
  fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n",
        out);
  write_xml(out, "<title>abifuzz %s</title>\n", command);
  fprintf(out, "<style>%s</style>\n", page_style);
  write_xml(out, "<h1>abifuzz %s</h1>\n", command);
}

static void write_epilogue(FILE *out) {
  fprintf(out, "<script>%s</script>\n</html>\n", page_script);
}

static void write_run_report_html(FILE *out, const struct run_report *report, bool) {
  write_prologue(out, report->command);
  write_run_page(&(struct page){out, &markup}, report);
  write_epilogue(out);
}

static void write_diff(FILE *out, const struct diff_report *diff) {
  g_autofree char *verdict = format_diff_summary_line(diff);
  write_prologue(out, diff->command);
  write_html_paragraph(out, verdict);
  write_diff_page(&(struct page){out, &markup}, diff);
  write_epilogue(out);
}

static void write_history(FILE *out, const struct history_report *history) {
  write_prologue(out, history->command);
  write_history_page(&(struct page){out, &markup}, history);
  write_epilogue(out);
}

const struct report_format html_format = {"html", write_run_report_html, write_diff, write_history, nullptr};

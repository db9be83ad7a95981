/* Writes a finding's placements and mismatched bytes as HTML tables. */
#include <string.h>

#include "reports/formats/page.h"

/* Orders spans by location. Result spans sort after argument spans, because they can use the same registers. */
static int compare_span_locations(const struct reported_span *left, const struct reported_span *right) {
  int order = !left->value_index - !right->value_index;
  order = order ? order : strcmp(left->register_file, right->register_file);
  return order ? order : strverscmp(left->location, right->location);
}

static int compare_span_pointers(const void *left, const void *right) {
  return compare_span_locations(*(const struct reported_span *const *)left,
                                *(const struct reported_span *const *)right);
}

static char *format_location_cell(const struct reported_view *view, const struct reported_span *row) {
  GString *html = g_string_new("");
  FOR_EACH_POINTER (struct reported_span, span, view->spans) {
    if (compare_span_locations(span, row) != 0)
      continue;
    size_t byte_count = span->is_by_reference ? 8 : span->end - span->begin;
    g_string_append_printf(html, "<span class=\"bytes\" style=\"--hue: %zu; min-width: %zuem\">%s",
                           (210 + (span->value_index * 77)) % 360, MIN(byte_count, 16) * 3 / 2,
                           span->is_by_reference ? "address of " : "");
    g_string_append_printf(html, span->value_index ? "arg %zu" : "result", span->value_index);
    g_string_append_printf(html, " [%zu..%zu]</span>", span->begin, span->end - 1);
  }
  return g_string_free(html, false);
}

void write_placement_diagram(FILE *out, const GPtrArray *views) {
  g_autoptr(GPtrArray) spans = g_ptr_array_new();
  g_autoptr(GPtrArray) no_spans = g_ptr_array_new();
  struct reported_view sides[2] = {{.party = "", .spans = no_spans}, {.party = "", .spans = no_spans}};
  for (size_t i = 0; i < MIN(views->len, G_N_ELEMENTS(sides)); i++) {
    sides[i] = *(const struct reported_view *)views->pdata[i];
    g_ptr_array_extend(spans, sides[i].spans, nullptr, nullptr);
  }
  if (!spans->len)
    return;
  g_ptr_array_sort(spans, compare_span_pointers);
  fputs("<div class=\"wide\"><table class=\"diagram\">\n<tr><th>location</th>", out);
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
    write_xml(out, "<th>%s %s</th>", sides[i].party, sides[i].is_writer ? "writes" : "reads");
  fputs("</tr>\n", out);
  for (size_t i = 0; i < spans->len; i++) {
    const struct reported_span *row = spans->pdata[i];
    if (i && compare_span_locations(spans->pdata[i - 1], row) == 0)
      continue;
    g_autofree char *left_cell = format_location_cell(&sides[0], row);
    g_autofree char *right_cell = format_location_cell(&sides[1], row);
    write_xml(out, "<tr class=\"%s\"><th>%s</th>", g_str_equal(left_cell, right_cell) ? "" : "differs", row->location);
    fprintf(out, "<td>%s</td><td>%s</td></tr>\n", left_cell, right_cell);
  }
  fputs("</table></div>\n", out);
}

/* Writes a row of `bytes`, marking those that differ in `other_bytes`. Both are space-separated hexadecimal pairs. */
static void write_byte_row(FILE *out, const char *label, const char *bytes, const char *other_bytes) {
  fprintf(out, "<tr><th>%s</th><td>", label);
  for (size_t i = 0; i + 2 <= strlen(bytes); i += 3) {
    g_autofree char *byte = g_utf8_make_valid(bytes + i, 2);
    bool is_different = i >= strlen(other_bytes) || strncmp(bytes + i, other_bytes + i, 2) != 0;
    write_xml(out, is_different ? "<mark>%s</mark> " : "%s ", byte);
  }
  fputs("</td></tr>\n", out);
}

void write_mismatch_diagram(FILE *out, const struct reported_mismatch *mismatch) {
  fputs("<div class=\"wide\"><table class=\"diagram\">\n", out);
  write_byte_row(out, "expected", mismatch->expected, mismatch->received);
  write_byte_row(out, "received", mismatch->received, mismatch->expected);
  fputs("</table></div>\n", out);
}

/* A placement table as text. Parties with equal locations for all values share a column. */
#include <string.h>

#include "reports/formats/descriptions.h"

struct column {
  size_t party_indices[MAX_PARTIES], party_count;
  size_t width;
};

static bool has_same_locations(const struct reported_table *table, size_t party_index, size_t other_index) {
  FOR_EACH_POINTER (struct reported_value, value, table->values)
    if (strcmp(get_string_or_empty(value->locations, party_index),
               get_string_or_empty(value->locations, other_index)) != 0)
      return false;
  return true;
}

/* Groups the parties of `table` with equal locations into `columns`. Returns the number of columns. */
static size_t assign_columns(const struct reported_table *table, struct column columns[MAX_PARTIES]) {
  size_t column_count = 0;
  for (size_t i = 0; i < MIN(table->parties->len, MAX_PARTIES); i++) {
    struct column *column = columns;
    while (column < columns + column_count && !has_same_locations(table, column->party_indices[0], i))
      column++;
    column_count += column == columns + column_count;
    column->party_indices[column->party_count++] = i;
    column->width = MAX(column->width, strlen(get_string(table->parties, i)));
    FOR_EACH_POINTER (struct reported_value, value, table->values)
      column->width = MAX(column->width, strlen(get_string_or_empty(value->locations, i)));
  }
  return column_count;
}

/* Appends `cell`, padded to `column->width`. If `is_last`, appends a newline instead of the padding. */
static void append_cell(GString *text, const char *cell, const struct column *column, bool is_last) {
  if (is_last)
    g_string_append_printf(text, " |%s%s\n", *cell ? " " : "", cell);
  else
    g_string_append_printf(text, " | %-*s", (int)column->width, cell);
}

char *format_placement_table(const struct reported_table *table) {
  GString *text = g_string_new("");
  struct column columns[MAX_PARTIES] = {};
  size_t column_count = assign_columns(table, columns);
  const struct column *columns_end = columns + column_count;
  size_t label_width = 0;
  size_t heading_line_count = 0;
  FOR_EACH_POINTER (struct reported_value, value, table->values)
    label_width = MAX(label_width, strlen(value->label));
  for (const struct column *column = columns; column < columns_end; column++)
    heading_line_count = MAX(heading_line_count, column->party_count);
  for (size_t line = 0; line < heading_line_count; line++) {
    g_string_append_printf(text, "      %*s", (int)label_width, "");
    for (const struct column *column = columns; column < columns_end; column++)
      append_cell(text, line < column->party_count ? get_string(table->parties, column->party_indices[line]) : "",
                  column, column + 1 == columns_end);
  }
  FOR_EACH_POINTER (struct reported_value, value, table->values) {
    if (column_count)
      g_string_append_printf(text, "    %c %-*s", value->has_difference ? '*' : ' ', (int)label_width, value->label);
    for (const struct column *column = columns; column < columns_end; column++)
      append_cell(text, get_string_or_empty(value->locations, column->party_indices[0]), column,
                  column + 1 == columns_end);
  }
  FOR_EACH_POINTER (char, reason, table->skip_reasons)
    g_string_append_printf(text, "    %s\n", reason);
  return g_string_free(text, false);
}

char *format_explain_tables(const struct run_report *report) {
  if (strcmp(report->command, "explain") != 0)
    return g_strdup("");
  GString *text = g_string_new("");
  FOR_EACH_POINTER (struct reported_table, table, report->tables) {
    g_autofree char *body = format_placement_table(table);
    g_string_append_printf(text, "%s on %s %s\n%s\n", get_text_or_empty(table->origin), table->target, table->isa,
                           body);
  }
  return g_string_free(text, false);
}
